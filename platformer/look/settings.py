"""What a designer can say about how a character is drawn."""

from platformer.settings import HexColour, Settings, number, option


class LookSettings(Settings):
    sprite: str = option("zombie", "The name of a skin in assets/skins.yaml.")
    tint: HexColour = option(
        "#ffffff", 'A colour that multiplies the sprite, in quotes: "#ff8800".'
    )
    hidden: bool = option(False, "It is not drawn. Its shots, beams and blasts are.")
    scale: float = number(
        1, "times", "The sprite's size, against the body's.", limits=(0.1, 10), slider=(0.5, 2)
    )
