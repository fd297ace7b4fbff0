"""Actions that go along by the sensors alone, with no goal."""

import math
from typing import Final, Literal

from platformer import reasons
from platformer.brain import roaming
from platformer.brain.actions.base import Action, PatientAction
from platformer.brain.rules.verbs import action
from platformer.brain.settings.character import CharacterSettings
from platformer.brain.skills.footwork import LONGEST_SLIDE
from platformer.brain.view import View
from platformer.character.body import LADDER
from platformer.character.buttons import ANY_ATTACK, DOWN, JUMP, NONE, WALK, Buttons, towards
from platformer.character.clinging import speed_along
from platformer.navigation.kinds.fliers import Roam
from platformer.physics.geometry import overlap
from platformer.sensors.track import obstacle_along
from platformer.sensors.walking import feel_gap, feel_wall
from platformer.settings import Settings, option
from platformer.units import TICKS_PER_SECOND

_TURN_EVERY: Final = TICKS_PER_SECOND  # ticks between turns, where it has no room to go
_ROOM_TO_GO: Final = 1.0  # tiles since the last turn, after which it may turn at once


class WalkSettings(Settings):
    at_gap: Literal["turn", "stop", "jump", "fall"] = option("turn", "What it does at a gap.")
    at_wall: Literal["turn", "stop", "jump"] = option("turn", "What it does at a wall.")


_TURNS: Final = WalkSettings()


@action("walk")
class Walk(PatientAction):
    """Goes the way that it faces, and turns at a wall or a gap. Done while it is stopped."""

    pace: Buttons = WALK

    def __init__(self, view: View, setting: WalkSettings = _TURNS) -> None:
        super().__init__(view)
        self._setting = setting
        self._way = view.body.onward
        self._has_set_off = False  # before that, a fall is not its own to steer
        self._jumping = False
        self._turned = (
            -_TURN_EVERY,
            (view.body.x, view.body.y),
        )  # the tick and place of its last turn

    def press(self) -> Buttons | None:
        view, body = self.view, self.view.body
        if body.mode == LADDER:
            return DOWN
        onward = towards(self._way) | self.pace
        if not view.can_stop:
            view.reason = view.reason if self._jumping else (reasons.FALLING,)
            return onward | JUMP * (self._jumping and body.vy > 0) if self._has_set_off else NONE
        self._has_set_off, self._jumping = True, False
        obstacle, response = self._ahead()
        if response == "stop":
            view.outcome = reasons.STOPS_AT, obstacle
            return None
        if response == "turn":
            return self._turn(obstacle)
        if response == "jump":
            self._jumping, view.reason = not body.jump_held, (reasons.JUMPS_AT, obstacle)
            return onward | JUMP if self._jumping else NONE  # only a new press jumps
        view.reason = (reasons.WALKING,)
        return onward

    def _ahead(self) -> tuple[str, str]:
        """What is in the way, and what it does about that."""
        view, controller, setting = self.view, self.view.controller, self._setting
        if controller.clings:  # walls and gaps are only corners to it
            speed = max(0.0, speed_along(view.body) * self._way)
            obstacle = obstacle_along(view.probe, self._way, speed, view.tick - 1)
            return obstacle, obstacle and ("stop" if setting.at_wall == "stop" else "turn")
        if wall := feel_wall(view.probe, self._way):
            too_high = wall.height > controller.movement.jump_height and not controller.flying
            return "a wall", "turn" if setting.at_wall == "jump" and too_high else setting.at_wall
        if controller.flying:
            return "", ""
        brakes = setting.at_gap in ("turn", "stop")
        slide = controller.stopping_distance(max(0.0, view.body.vx * self._way)) if brakes else 0.0
        footing = feel_gap(view.probe, self._way, min(slide, LONGEST_SLIDE))
        if footing == "spikes":
            return "a bed of spikes", "turn" if setting.at_gap == "fall" else setting.at_gap
        return ("a gap", setting.at_gap) if footing == "gap" else ("", "")

    def _turn(self, obstacle: str) -> Buttons:
        view, (turned_at, where) = self.view, self._turned
        here = view.body.x, view.body.y
        if view.tick < turned_at + _TURN_EVERY and math.dist(here, where) < _ROOM_TO_GO:
            view.reason = reasons.HEMMED_IN, obstacle
            return NONE
        self._way, self._turned = -self._way, (view.tick, here)
        view.reason = reasons.TURNS_AT, obstacle
        return towards(self._way) | self.pace if self._ahead()[1] in ("", "fall") else NONE


@action("run")
class RunAhead(Walk):
    """As `walk`, at full speed."""

    pace = NONE


@action("patrol", noun="stroll")
class Stroll(Action):
    """Strolls about its home, or along its beat. Done at the end of each stroll."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._is_under_way = view.patrol.begun_at == view.tick  # `rest` has found it one

    def tick(self) -> Buttons | None:
        view, patrol, home = self.view, self.view.patrol, self.view.home
        if home is None:
            return NONE
        where = view.navigator, view.settings.behaviour, home, view.tick
        if not self._is_under_way:
            if view.navigator.committed or not view.can_stop:
                return view.stand()
            if not patrol.begin(*where):
                return None
        view.reason = patrol.reason
        buttons = patrol.step(*where)
        self._is_under_way, view.outcome = buttons is not None, patrol.obstruction
        return buttons


def _roamer(settings: CharacterSettings) -> str:
    return roaming.NAVIGATOR if settings.movement.flying else settings.navigator


@action("roam", ends=False, navigator=_roamer)
class Wander(Walk):
    """A flier goes on until it is blocked, then picks another way. A walker walks. Never done."""

    def __init__(self, view: View) -> None:
        super().__init__(view)  # unlike `walk`, it takes no settings

    def tick(self) -> Buttons | None:
        view, awareness, navigator = self.view, self.view.awareness, self.view.navigator
        if not isinstance(navigator, Roam):
            return super().tick()
        subject, seeks = awareness.subject, navigator.settings.seeking
        heading = awareness.eyes.heading if isinstance(awareness.eyes, roaming.FourWays) else None
        if seeks and subject and heading and not overlap(view.me.box, subject.box):
            navigator.turn(heading)
        buttons = navigator.wander(not (seeks and awareness.sees))
        view.reason = navigator.reason
        choice = view.fighter.engage(subject) if subject else None
        return buttons | choice[0] & ANY_ATTACK if choice else buttons
