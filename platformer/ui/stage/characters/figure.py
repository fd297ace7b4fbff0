"""A skin's frames, fitted to one kind of character's body."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Final

import arcade

from platformer.character.combat import scan_box
from platformer.character.settings import AttackSettings
from platformer.look.names import PictureName, to_key
from platformer.look.skins import ANY_ATTACK, IDLE, GearPicture
from platformer.ui.assets import SkinArt
from platformer.ui.draw import pictures, style
from platformer.ui.draw.style import Colour
from platformer.ui.stage.tween import body_box
from platformer.units import Box, Point, clamp
from platformer.world.archetype import Archetype

_GHOSTLY: Final = 0.8  # the opacity of one who passes through walls
_FINEST: Final = 110  # pixels a tile; sprites have no mipmaps, so finer art is shrunk first
_STRIDE: Final = 1.7  # body heights covered by one cycle of walking


@dataclass(slots=True)
class Stance:
    frame: int  # among the skin's pictures
    tint: Colour = style.WHITE
    stretch: float = 1  # taller and thinner, or the reverse
    lean: float = 0  # degrees backwards
    forward: float = 0  # tiles
    up: float = 0


def _gear(choice: str | GearPicture) -> str | GearPicture:
    """The name of one of the drawings, or else the skin's own picture."""
    return GearPicture(image=choice) if isinstance(choice, PictureName) else choice


class Figure:
    """A skin on a body. What it works out is cached, since every frame asks for it again."""

    def __init__(self, settings: Archetype, art: SkinArt) -> None:
        self.settings, self.skin, self.flipbooks = settings, art.skin, art.animations.flipbooks
        self.tint = style.from_hex(settings.look.tint)
        self.is_hidden = settings.look.hidden
        if settings.movement.ghost:
            self.tint = style.faded(self.tint, _GHOSTLY)
        self._art = art
        # Reading a field of a pydantic model is slow, so those wanted on each frame are copied.
        self.gait, self.flies = art.skin.gait, settings.movement.flying
        self.runs_above = settings.movement.walk_speed * 1.1  # tiles a second
        self.cue = cache(lambda state: settings.state(state).cue or "none")
        self.attack, self.weapon = cache(self._attack), cache(self._weapon)
        self.scan, self.projectile = cache(self._scan), cache(self._projectile)
        self.shield = _gear(art.skin.shield)
        self.animation, self._picture = cache(self._animation), cache(self._fitted_picture)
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
        self.stride = _STRIDE * max(self.height, 1)  # tiles
        floats = skin.gait in ("hover", "spin")
        self._middle = (body.height if floats else self.height) / 2

    def add(
        self,
        sprites: pictures.Sprites,
        stance: Stance,
        place: Point,
        facing: int,
        flat: Colour | None = None,
    ) -> None:
        """Add the picture, or only its shape in a `flat` colour."""
        picture, dx, dy, width, height = self._picture(stance.frame, flat is not None)
        stretch = stance.stretch
        across = facing / stretch
        sprites.add(
            picture,
            place[0] + stance.forward * facing,
            place[1] + stance.up + self._middle * stretch,
            width * across,
            height * stretch,
            flat or stance.tint,
            stance.lean * facing,
            (dx * across, dy * stretch),
        )

    def _fitted_picture(
        self, frame: int, flat: bool
    ) -> tuple[arcade.Texture, float, float, float, float]:
        """A frame's texture, its offset from the pivot, and its size in tiles, facing right."""
        shrink, (across, up) = self._shrink, self.pixel
        picture = self._art.texture(frame, shrink, flat)
        across *= 1 if self.skin.faces == "right" else -1
        half_frame = self._art.animations.pictures[frame].height / 2
        dx, dy = self._offset[0] * across, (self._offset[1] + half_frame) * up
        return picture, dx, dy, picture.width * shrink * across, picture.height * shrink * up

    def _attack(self, name: str | None) -> AttackSettings:
        """With no name, the attack whose weapon is shown at rest: a melee one, if there is any."""
        attacks = self.settings.named_attacks()
        if name in attacks:
            return attacks[name]
        return min(attacks.values(), key=lambda attack: attack.kind != "melee")

    def _scan(self, attack: str | None) -> Box:
        """Where a blow lands, from the feet of one who faces right."""
        return scan_box(body_box(self.settings, 0, 0), 1, self.attack(attack).reach)

    def _weapon(self, attack: str | None) -> tuple[str | GearPicture, str]:
        """What it holds for an attack, and the attack's kind."""
        return _gear(self.skin.weapon_for(attack)), self.attack(attack).kind

    def _projectile(self, attack: str | None) -> str | GearPicture:
        """What it fires. If the skin does not say, it is a drawing that suits the attack."""
        if (chosen := self.skin.projectile_for(attack)) is not None:
            return _gear(chosen)
        if self.attack(attack).returns:
            return "boomerang"
        if self.skin.weapon_for(attack) == "bow":
            return "arrow"
        return "rock" if self.attack(attack).gravity else "orb"

    def _animation(self, attack: str | None, state: str | None, moves: tuple[str, ...]) -> str:
        """The name of the best animation that the skin has. `attack` is any that is under way."""
        wanted = (
            attack,
            None if state == IDLE else state,  # an idle character that falls should show `fall`
            attack and ANY_ATTACK,
            *moves,
        )
        return next(
            (key for key in map(to_key, filter(None, wanted)) if key in self.flipbooks), IDLE
        )
