"""The settings in force during some state and phases, with what follows from them."""

from collections.abc import Iterator
from typing import Any

from platformer.brain.settings.character import CharacterSettings
from platformer.character.combat import Moveset
from platformer.settings import Settings
from platformer.state import Fixed


class Loadout(Fixed):
    def __init__(self, settings: CharacterSettings, key: tuple[Any, ...] = ()) -> None:
        self.settings = settings
        self.key = key  # tells it from the archetype's other loadouts
        self.moveset = Moveset(settings.named_attacks(), settings.attack)
        self._values: dict[str, Any] | None = None

    def recipe(self) -> tuple[Any, ...]:
        return self.settings, self.key

    def values(self) -> dict[str, Any]:
        """Every setting that a condition can name, by its dotted key."""
        if self._values is None:
            groups = {key: it for key, it in self.settings if isinstance(it, Settings)}
            named = {"attacks": self.settings.named_attacks(), "numbers": self.settings.numbers}
            self._values = dict(_flattened("", groups | named))
        return self._values


def _flattened(prefix: str, group: Any) -> Iterator[tuple[str, Any]]:
    for name, value in dict(group).items():
        if name == "on" and isinstance(value, dict):
            continue
        if isinstance(value, Settings | dict):
            yield from _flattened(f"{prefix}{name}.", value)
        else:
            yield f"{prefix}{name}", value
