"""One kind of character's art, fitted to its body."""

import math
from dataclasses import dataclass
from typing import Final

from platformer.brain.state_settings import StateSettings
from platformer.character.attack_settings import AttackSettings
from platformer.ui.draw import pictures, style
from platformer.ui.draw.style import Colour
from platformer.ui.stage.skin_art import SkinArt
from platformer.units import Point, clamp
from platformer.world.archetype import Archetype

_FINEST: Final = 110  # pixels a tile; sprites have no mipmaps, so finer art is shrunk first


@dataclass(slots=True)
class Stance:
    frame: int  # among the skin's pictures
    tint: Colour = style.WHITE
    stretch: float = 1  # taller and thinner, or the reverse
    lean: float = 0  # degrees backwards
    forward: float = 0  # tiles
    up: float = 0


class Figure:
    def __init__(self, settings: Archetype, art: SkinArt) -> None:
        self.settings, self.skin, self.reels = settings, art.skin, art.animations.reels
        self.tint = style.from_hex(settings.look.tint)
        self._art = art
        self._attacks = settings.named_attacks()
        self._states: dict[str | None, StateSettings] = {}
        body, skin, idle = settings.body, art.skin, art.animations.at_rest
        left, top, right, bottom = idle.getbbox() or (0, 0, *idle.size)
        natural = 1 / skin.pixels_per_tile if skin.pixels_per_tile else body.height / (bottom - top)
        width = natural * (right - left)
        if skin.overhang:
            width = clamp(width, body.width * min(1, skin.overhang), body.width * skin.overhang)
        self.width = width * settings.look.scale
        self.height = natural * (bottom - top) * settings.look.scale
        self.pixel = self.width / (right - left), self.height / (bottom - top)  # in tiles
        self._shrink = math.ceil(1 / (self.pixel[1] * _FINEST))
        feet_x, feet_y = skin.feet or ((left + right) / 2, bottom)
        # In pixels, from the point that it turns about to the bottom middle of any frame.
        self._offset = idle.width / 2 - feet_x, feet_y - idle.height - (bottom - top) / 2
        floats = skin.gait in ("hover", "spin")
        self._middle = (body.height if floats else self.height) / 2

    def state(self, name: str | None) -> StateSettings:
        if name not in self._states:
            self._states[name] = self.settings.state(name)
        return self._states[name]

    def attack(self, name: str | None) -> AttackSettings:
        """With no name, the one that it is seen to be ready for: a blow, if it has one."""
        if name in self._attacks:
            return self._attacks[name]
        return min(self._attacks.values(), key=lambda attack: attack.kind != "melee")

    def add(
        self,
        sprites: pictures.Sprites,
        stance: Stance,
        place: Point,
        facing: int,
        flat: Colour | None = None,
    ) -> None:
        """Add the picture, or only its shape in a `flat` colour."""
        shrink = self._shrink
        picture = self._art.texture(stance.frame, shrink, flat is not None)
        mirror = facing if self.skin.faces == "right" else -facing
        across, up = self.pixel[0] / stance.stretch * mirror, self.pixel[1] * stance.stretch
        half_frame = self._art.animations.pictures[stance.frame].height / 2
        dx, dy = self._offset[0] * across, (self._offset[1] + half_frame) * up
        angle = stance.lean * facing
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        x = place[0] + stance.forward * facing + dx * cos - dy * sin
        y = place[1] + stance.up + self._middle * stance.stretch + dx * sin + dy * cos
        size = picture.width * shrink * across, picture.height * shrink * up
        sprites.add(picture, x, y, *size, flat or stance.tint, angle)
