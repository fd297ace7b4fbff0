"""One kind of character's art, fitted to its body, and the stance that a frame puts it in."""

import math
from dataclasses import dataclass
from typing import Final

from platformer.character.buttons import LEFT, RIGHT
from platformer.ui import assets
from platformer.ui.draw import pictures, style
from platformer.ui.draw.style import Colour
from platformer.ui.stage.effects import Effects
from platformer.units import clamp
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame

SWING_TICKS: Final = 10
_SQUASH_TICKS: Final = 10
_STRIDE: Final = 1.7  # body heights covered by one walk cycle
_CORPSE: Final[Colour] = (150, 150, 170, 255)


@dataclass(slots=True)
class Stance:
    picture: str
    stretch: float = 1  # taller and thinner, or the reverse
    lean: float = 0  # degrees backwards
    forward: float = 0  # tiles
    up: float = 0
    tint: Colour = style.WHITE


def _fading(age: float, span: float) -> float:
    """From 1 down to 0 over `span` ticks."""
    return max(0, 1 - age / span)


class Figure:
    def __init__(self, settings: Archetype) -> None:
        self.settings = settings
        self.skin = assets.skin_named(settings.look.sprite)
        self.tint = style.from_hex(settings.look.tint)
        body, scale = settings.body, settings.look.scale
        idle = pictures.image(self._file(self.skin.idle))
        left, top, right, bottom = idle.getbbox() or (0, 0, *idle.size)
        natural_width = body.height * (right - left) / (bottom - top)
        self.width = clamp(natural_width, body.width, body.width * self.skin.overhang) * scale
        self.height = body.height * scale
        self._pixel = self.width / (right - left), self.height / (bottom - top)  # in tiles
        self._shrink = 2 if self._pixel[1] < 1 / 100 else 1  # sprites have no mipmaps
        # From the middle of the idle picture's paint to the bottom middle of any picture.
        self._offset = (idle.width - left - right) / 2, (top + bottom) / 2 - idle.height
        floats = self.skin.gait in ("hover", "spin")
        self._middle = (body.height if floats else self.height) / 2

    def _file(self, name: str) -> str:
        return f"{self.skin.prefix}{name}.png"

    def stance(self, actor: ActorFrame, tick: float, effects: Effects) -> Stance:
        stance = self._moving(actor, tick)
        stance.stretch *= 1 - 0.22 * _fading(effects.since(actor.id, "landed", tick), _SQUASH_TICKS)
        stance.stretch *= 1 + 0.2 * _fading(effects.since(actor.id, "jumped", tick), _SQUASH_TICKS)
        if actor.health <= 0:
            return self._dead(effects.since(actor.id, "died", tick), actor.state is None)
        if actor.stunned:
            stance.picture, stance.lean = self.skin.fall or self.skin.idle, 22
        elif actor.phase == "windup":
            stance.lean += 16 * actor.progress
            stance.stretch *= 1 - 0.1 * actor.progress
            stance.forward -= 0.1 * actor.progress
        elif lunge := _fading(effects.since(actor.id, "swung", tick), SWING_TICKS * 1.5):
            stance.lean -= 18 * lunge
            stance.forward += 0.25 * lunge
        return stance

    def _moving(self, actor: ActorFrame, tick: float) -> Stance:
        skin = self.skin
        stance = Stance(skin.idle, tint=self.tint)
        cycle = actor.x * actor.facing / (_STRIDE * max(self.height, 1))
        if skin.gait == "spin":
            stance.lean = -tick * 9
        elif skin.gait == "hover":
            stance.up = 0.06 * math.sin(tick * 0.13)
            stance.stretch = 1 + 0.035 * math.sin(tick * 1.1)
            stance.lean = -clamp(abs(actor.vx) * 2.5, 0, 16)
        elif not actor.grounded:
            stance.picture = (skin.jump if actor.vy > 0 else skin.fall) or skin.idle
        elif abs(actor.vx) < 0.3 or not actor.buttons & (LEFT | RIGHT):  # or only carried
            stance.stretch = 1 + 0.016 * math.sin(tick * 0.07 + actor.x)
        else:
            if skin.walk:
                stance.picture = skin.walk[math.floor(cycle * len(skin.walk)) % len(skin.walk)]
            if skin.gait == "bounce":
                stance.stretch = 1 + 0.07 * math.sin(cycle * 2 * math.tau)
        return stance

    def _dead(self, age: float, is_player: bool) -> Stance:
        toppled = 1 - _fading(age, 14)
        stays = 60 if is_player else self.settings.behaviour.corpse_time * 60
        opacity = clamp((stays - age) / 20, 0, 1) if age < math.inf else 0.6
        upright = self.skin.gait == "stride"  # falls on its back, where a creature turns over
        return Stance(
            self.skin.fall or self.skin.idle,
            lean=(90 if upright else 180) * toppled,
            up=(self.width * 0.4 - self.height / 2) * toppled * upright,
            tint=style.faded(style.tinted(self.tint, _CORPSE), opacity),
        )

    def add(
        self,
        sprites: pictures.Sprites,
        stance: Stance,
        place: tuple[float, float],
        facing: int,
        flat: Colour | None = None,
    ) -> None:
        """Add the picture, or only its shape in a `flat` colour."""
        file = self._file(stance.picture)
        shrink = 1 if flat else self._shrink
        picture = pictures.silhouette(file) if flat else pictures.outlined(file, shrink)
        mirror = facing if self.skin.faces == "right" else -facing
        across, up = self._pixel[0] / stance.stretch * mirror, self._pixel[1] * stance.stretch
        dx, dy = self._offset[0] * across, (self._offset[1] + pictures.image(file).height / 2) * up
        angle = stance.lean * facing
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        x = place[0] + stance.forward * facing + dx * cos - dy * sin
        y = place[1] + stance.up + self._middle * stance.stretch + dx * sin + dy * cos
        size = picture.width * shrink * across, picture.height * shrink * up
        sprites.add(picture, x, y, *size, flat or stance.tint, angle)
