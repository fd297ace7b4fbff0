"""An attack's timing and reach, the same for every character."""

from platformer.character.settings import AttackSettings
from platformer.physics.terrain import Terrain
from platformer.units import Box, clamp, ticks


class Attack:
    """Wind-up, a strike at one moment, then recovery while the cooldown runs."""

    __slots__ = ("held", "pressed_at", "ready_at", "recovered_at", "settings", "strike_at")

    def __init__(self, settings: AttackSettings) -> None:
        self.settings = settings
        self.held = False
        self.pressed_at = self.strike_at = self.recovered_at = self.ready_at = -1  # ticks

    def press(self, held: bool, tick: int) -> bool:
        """Take the state of the Attack button. Returns True if a wind-up begins."""
        begins = held and not self.held and tick >= self.ready_at
        self.held = held
        settings = self.settings
        if not begins or settings.kind == "contact":
            return False
        self.pressed_at = tick
        self.strike_at = tick + ticks(settings.windup)
        self.recovered_at = self.strike_at + ticks(settings.recovery)
        self.ready_at = max(self.recovered_at, self.strike_at + max(1, ticks(settings.cooldown)))
        return True

    def under_way(self, tick: int) -> bool:
        return tick <= self.recovered_at

    def cancel(self, tick: int) -> None:
        """A wind-up that is cut short costs no cooldown."""
        if tick < self.strike_at:
            self.ready_at = tick
        self.strike_at = self.recovered_at = -1

    def phase(self, tick: int) -> tuple[str, float]:
        """Its name, and how far through it the attack is."""
        if tick < self.strike_at:
            return "windup", (tick - self.pressed_at) / (self.strike_at - self.pressed_at)
        if tick <= self.recovered_at:
            return "recovery", (tick - self.strike_at) / max(1, self.recovered_at - self.strike_at)
        return "", 0.0


def scan_box(body: Box, facing: int, reach: float) -> Box:
    """A melee hit scan: as tall as the body, from its middle to `reach` beyond its front."""
    left, bottom, right, top = body
    middle = (left + right) / 2
    return (
        (middle, bottom, right + reach, top) if facing > 0 else (left - reach, bottom, middle, top)
    )


def exposed(terrain: Terrain, attacker: Box, victim: Box) -> bool:
    """Whether a blow can get from the attacker's middle to the victim without meeting a wall."""
    from_x = (attacker[0] + attacker[2]) / 2
    to_x = clamp(from_x, victim[0] + 0.01, victim[2] - 0.01)
    y = (max(attacker[1], victim[1]) + min(attacker[3], victim[3])) / 2
    return terrain.clear(from_x, y, to_x, y)
