"""Who is left to beat in a frame, before the goal or a door opens or a trigger fires."""

from contextlib import suppress

from platformer.brain.conditions.syntax import BadCondition, names_in, parse
from platformer.world.archetype import archetype_name
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level
from platformer.world.things.door import Door
from platformer.world.things.trigger import Trigger


class Guards:
    def __init__(self, level: Level) -> None:
        self.goal_ids = set(level.goal_guards)
        self.goal_health = sum(it.settings.health for it in level.enemies if it.id in self.goal_ids)
        self._counted: set[str] = set()  # the names in the `alive` of any trigger's `when`
        for trigger in level.having(Trigger).values():
            with suppress(BadCondition):  # which an empty `when` raises
                for it in names_in(parse(trigger.when)):
                    if it.name == "alive" and it.arguments:
                        self._counted.add(it.arguments[0].lower())

    def of_goal(self, frame: Frame) -> list[ActorFrame]:
        return [it for it in frame.actors if it.id in self.goal_ids and it.health]

    def of_door(self, frame: Frame, door: Door) -> list[ActorFrame]:
        return [it for it in frame.actors if it.id in door.guards and it.health]

    def of_triggers(self, frame: Frame) -> list[ActorFrame]:
        """Those that triggers have spawned, and whose group or archetype a trigger counts."""
        spawned = [it for it in frame.actors if it.summoner == PLAYER_ID and it.health]
        return [
            it
            for it in spawned
            if self._counted & {it.group.lower(), archetype_name(it.summoned).lower()}
        ]
