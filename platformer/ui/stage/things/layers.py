"""What every kind of thing is drawn on."""

from platformer.look.themes import Props
from platformer.ui.draw import pictures, style
from platformer.ui.draw.pictures import PictureTiles, Sprites
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour
from platformer.ui.stage.things.items import ItemArt
from platformer.units import Box, Point


class ThingLayers:
    """Drawers add to three layers: `tiles` at the back, then `shapes`, then `sprites`."""

    def __init__(self, props: Props, items: ItemArt) -> None:
        self.props, self.items = props, items  # the theme's pictures, and those of items
        self.tiles, self.shapes, self.sprites = PictureTiles(), Shapes(), Sprites()
        self.view: Box = (0, 0, 0, 0)
        self.tick = self.seconds = 0.0  # the time that is being drawn

    def stand(self, picture: str, foot: Point, height: float, tint: Colour = style.WHITE) -> None:
        self.sprites.stand(pictures.texture(picture), *foot, height, tint)

    def draw(self) -> None:
        self.tiles.draw()
        self.tiles.clear()
        self.shapes.draw()
        self.sprites.draw()
