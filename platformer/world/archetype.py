"""Every setting of one kind of character."""

from typing import Any

from pydantic import model_validator

from platformer.brain.settings import BehaviourSettings
from platformer.character.settings import AttackSettings, BodySettings, MovementSettings
from platformer.look.settings import LookSettings
from platformer.navigation.settings import FLYING_KINDS, NavigationSettings
from platformer.sensors.settings import SensorSettings, VisionSettings
from platformer.settings import Settings, number, option


class Archetype(Settings):
    health: int = number(3, "health", "It dies at 0.", limits=(1, 1_000_000), slider=(1, 20))
    body: BodySettings = option(BodySettings(), "The upright box that collides.")
    movement: MovementSettings = option(MovementSettings(), "What the buttons do.")
    vision: VisionSettings = option(VisionSettings(), "How it notices the player.")
    sensors: SensorSettings = option(SensorSettings(), "How it feels the terrain.")
    behaviour: BehaviourSettings = option(BehaviourSettings(), "Its timing and restraint.")
    navigation: NavigationSettings = option(NavigationSettings(), "How it finds its way.")
    attack: AttackSettings = option(AttackSettings(), "How it hurts.")
    look: LookSettings = option(LookSettings(), "How it is drawn.")

    @model_validator(mode="before")
    @classmethod
    def _fliers_default_to_direct(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        movement, navigation = data.get("movement"), data.get("navigation", {})
        flies = isinstance(movement, dict) and movement.get("flying") is True
        if flies and isinstance(navigation, dict):
            return {**data, "navigation": {"kind": "direct", **navigation}}
        return data

    @property
    def navigator(self) -> str:
        """The navigator in force: a kind that does not suit the body gives way to its default.

        So `--set navigation.kind=planner` can be put to a level that has fliers too.
        """
        if (self.navigation.kind in FLYING_KINDS) == self.movement.flying:
            return self.navigation.kind
        return "direct" if self.movement.flying else "careful"
