"""All that actions and conditions may know. Nothing here can move a body."""

import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from platformer import reasons
from platformer.brain.knowledge.awareness import Awareness, Sighting
from platformer.brain.knowledge.events import NO_OCCASION, Occasion
from platformer.brain.knowledge.situation import QueuedRule, Situation
from platformer.brain.knowledge.teams import ActorView
from platformer.brain.settings.loadout import Loadout
from platformer.brain.skills.fighter import Fighter
from platformer.brain.skills.patrol import Patrol
from platformer.character.body import LADDER
from platformer.character.buttons import DOWN, NONE, Buttons
from platformer.navigation.navigator import Goal, Navigator
from platformer.reasons import Reason
from platformer.sensors.target import Spot, Target
from platformer.units import Point, clamp


class Signal(NamedTuple):
    """Something that a driver did, for the world to report or to carry out."""

    kind: str  # entered, alerted, lost, shouted or changed_team
    state: str | None = None
    cause: str | None = None
    radius: float = 0.0  # of a shout
    sighting: Sighting | None = None  # what a shout passes on


class StepsView(Protocol):
    """What a view needs of a `StepRunner`, which it cannot import, since that imports views."""

    action: Any  # the present `Action`

    def go_on(self) -> Buttons | None: ...
    def progress(self, is_done: bool) -> str: ...


class Visit:
    """One stay in a state, from entering it to leaving it."""

    __slots__ = (
        "acted_at",
        "buttons",
        "doing",
        "draws",
        "entered_at",
        "forwards",
        "previous",
        "state",
    )

    def __init__(self, state: str, previous: str, tick: int, forwards: int) -> None:
        self.state, self.previous, self.entered_at = state, previous, tick
        self.forwards = forwards  # what `F` means in a `press`
        self.draws: dict[int, float] = {}  # for each `chance` in its exits, by that one's number
        self.doing: StepsView | None = None  # None for the player, who has no states
        # The condition `done` runs the action to find out, so its answer is kept for the tick.
        self.acted_at = -1
        self.buttons: Buttons | None = NONE  # None if the action was done


class Feelings:
    """What has happened to its body since it last chose."""

    __slots__ = ("aloft", "hit", "speed_before", "stomped", "stopped", "touching")

    def __init__(self) -> None:
        self.hit = self.stomped = False
        # These three are as they were at the last poll, so that a change can raise an event.
        self.stopped = False  # by a wall
        self.aloft = False  # flying clear of the ground
        self.touching: list[str] = []  # the ids of those that it overlapped
        self.speed_before = 0.0  # sideways, before the last tick's step


class View:
    """One character's senses, settings and means, and the little that its actions remember."""

    __slots__ = (  # noqa: RUF023 - they are grouped by who sets them
        "me", "body", "situation", "rng", "awareness", "felt", "goal", "patrol", "signals",  # once
        "loadout", "settings", "navigator", "probe", "controller",  # by `equip`
        "tick", "visit", "vars",  # by its mind
        "fighter", "_fighters", "reason", "outcome", "searching", "given_up",  # by actions
        "occasion", "draws", "_answers",  # while an expression is read
    )  # fmt: skip

    def __init__(
        self, me: ActorView, situation: Situation, rng: random.Random, stagger: int, patrol: Patrol
    ) -> None:
        self.me, self.body = me, me.body
        self.situation, self.rng = situation, rng
        self.awareness = Awareness(me, situation, stagger)
        self.tick = situation.tick
        self.visit = Visit("", "", self.tick, me.body.onward)
        self.felt = Feelings()
        self.vars: dict[str, float] = {}
        self._answers: dict[object, tuple[int, Any]] = {}

        # For the rule that is being carried out.
        self.occasion = NO_OCCASION
        self.draws: list[float] = []  # for each `chance` and `random` of the expression being read

        # What actions leave for each other, and for those who watch.
        self.goal = Goal()
        self.given_up: dict[Point, int] = {}  # items that it could not get, and until which tick
        self.patrol = patrol
        self.reason: Reason = (reasons.STARTING,)
        self.outcome: Reason | None = None  # why the last action ended, if that needs saying
        self.searching = False  # it looks about for someone
        self.signals: list[Signal] = []

    def equip(self, loadout: Loadout, navigator: Navigator) -> None:
        self.loadout, self.settings = loadout, loadout.settings
        self.navigator, self.probe, self.controller = (
            navigator,
            navigator.probe,
            navigator.controller,
        )
        self._fighters: dict[tuple[str, ...], Fighter] = {}
        self.fighter = self.fighter_with(())
        self.awareness.equip(self.probe, self.settings)

    def fighter_with(self, attacks: tuple[str, ...]) -> Fighter:
        """A fighter that uses only those attacks, or all if none is named."""
        if attacks not in self._fighters:
            self._fighters[attacks] = Fighter(
                self.me, self.navigator, self.loadout, self.situation, self.awareness, attacks
            )
        return self._fighters[attacks]

    @property
    def target(self) -> Target | None:
        """Its target, while it sees or still remembers it."""
        return self.awareness.known if self.awareness.tracking else None

    @property
    def can_stop(self) -> bool:
        """Whether it can stop where it is."""
        body = self.body
        return body.ground is not None or self.controller.flying or body.hold is not None

    def is_done(self) -> bool:
        """Whether the action has nothing more to press. It is run to find out, once a tick."""
        visit, tick = self.visit, self.tick
        if visit.acted_at == tick:
            return visit.buttons is None
        visit.acted_at, doing = tick, visit.doing
        # An exit may leave hitstun early, but the next action waits for its buttons to work.
        if doing is None or tick <= self.me.stunned_until:
            visit.buttons = NONE
            return False
        visit.buttons = buttons = doing.action.tick()
        if buttons is None:
            visit.buttons = buttons = doing.go_on()
        return buttons is None

    def once_a_tick(self, key: object, read: Callable[["View"], Any]) -> Any:
        """Read a sensor or a plug-in only once, however many exits and explanations ask."""
        tick, answer = self._answers.get(key, (-1, None))
        if tick != self.tick:
            answer = read(self)
            self._answers[key] = self.tick, answer
        return answer

    def stand(self) -> Buttons:
        """Press nothing, once any jump or ride is finished."""
        if self.navigator.committed:
            return self.navigator.steer(self.goal, self.tick)
        # Left calm on a ladder, it would hang there for ever.
        return DOWN if self.body.mode == LADDER and not self.awareness.tracking else NONE

    def steer(self) -> Buttons:
        """Go towards `goal`, for the navigator's reason."""
        buttons = self.navigator.steer(self.goal, self.tick)
        self.reason = self.navigator.reason
        return buttons

    def ahead(self, x: float) -> float:
        """How far that x is in front of it. It is negative behind."""
        return (x - self.body.x) * self.body.facing

    @property
    def home(self) -> Spot | None:
        """Where its home is before this tick's step, once it has one."""
        return None if self.patrol.home is None else self.patrol.home.spot(self.tick - 1)

    def from_home(self, x: float, y: float) -> float:
        """How far a point is from home, which for a sentry is the whole of its beat."""
        home, beat = self.home, self.patrol.beat
        if home is None:
            return 0.0
        return math.hypot(x - (clamp(x, min(beat), max(beat)) if beat else home.x), y - home.y)

    def is_within_leash(self, x: float, y: float) -> bool:
        """Whether both it and that point are within `behaviour.leash` of home."""
        leash, body = self.settings.behaviour.leash, self.body
        return not leash or max(self.from_home(x, y), self.from_home(body.x, body.y)) <= leash

    def queue(self, rule: Any, occasion: Occasion = NO_OCCASION) -> None:
        """Have the world carry out a `Rule` at the end of the tick."""
        situation, target = self.situation, self.awareness.target_id
        them = situation.everyone.get(occasion.other or "")
        situation.due.append(QueuedRule(self.me, rule, occasion._replace(target=target, them=them)))

    def warn(self, text: str) -> None:
        """Tell the designer of something that could only be found in play."""
        self.situation.warn(f"{self.me.archetype or self.me.id}: {text}")

    def shout(self, radius: float) -> None:
        self.signals.append(Signal("shouted", radius=radius, sighting=self.awareness.sighting()))
