"""A plain arcade window with a hunter in it. Arrows run, Space jumps, X attacks, Tab shows why."""

import arcade

import platformer
from platformer import Buttons

TILE = 48  # pixels
COLUMNS, ROWS = 24, 13
LEDGES = [(0, 0, 10), (13, 0, 11), (3, 3, 4), (9, 5, 4), (15, 7, 3), (20, 3, 4)]  # x, y, width
PEOPLE = ":resources:images/animated_characters/"
KEYS = {
    arcade.key.LEFT: Buttons.LEFT,
    arcade.key.RIGHT: Buttons.RIGHT,
    arcade.key.SPACE: Buttons.JUMP,
    arcade.key.X: Buttons.ATTACK,
}


class Chase(arcade.View):
    def __init__(self) -> None:
        super().__init__(background_color=(60, 80, 110))
        self.walls: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        for left, row, width in LEDGES:
            for column in range(left, left + width):
                wall = arcade.Sprite(":resources:images/tiles/grassMid.png", TILE / 128)
                wall.position = (column + 0.5) * TILE, (row + 0.5) * TILE
                self.walls.append(wall)

        # The walls are all that it is told. The hunter finds its own way.
        area = (0, 0, COLUMNS * TILE, ROWS * TILE)
        self.world = platformer.World.from_sprites(
            self.walls, tile_size=TILE, start=(16.5 * TILE, 8 * TILE), area=area
        )
        relentless = {"vision": {"always_aware": True}}
        hunter = self.world.add_enemy("hunter", at=(1.5 * TILE, TILE), settings=relentless)
        self.sprites = {
            self.world.player: arcade.Sprite(PEOPLE + "female_person/femalePerson_idle.png", 0.7),
            hunter: arcade.Sprite(PEOPLE + "robot/robot_idle.png", 0.7),
        }
        self.held = Buttons.NONE
        self.show_overlay = True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held |= KEYS.get(symbol, Buttons.NONE)
        self.show_overlay ^= symbol == arcade.key.TAB

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held &= ~KEYS.get(symbol, Buttons.NONE)

    def on_update(self, delta_time: float) -> None:
        for event in self.world.update(delta_time, self.held):
            if event.type == "hit":
                print(f"{event.by} hit {event.actor}")
        for character, sprite in self.sprites.items():
            sprite.center_x, sprite.bottom = character.smooth_position
            sprite.scale_x = sprite.scale_y * character.facing
            sprite.visible = character.health > 0

    def on_draw(self) -> None:
        self.clear()
        self.walls.draw()
        for sprite in self.sprites.values():
            arcade.draw_sprite(sprite)
        if self.show_overlay:
            self.world.draw_overlay()


if __name__ == "__main__":
    arcade.Window(COLUMNS * TILE, ROWS * TILE, "A hunter in an arcade window").run(Chase())
