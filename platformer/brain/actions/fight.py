"""Actions that attack."""

from typing import Annotated, Final

from platformer import reasons
from platformer.brain.actions.base import Action, PatientAction
from platformer.brain.actions.leap import Leap
from platformer.brain.actions.stand import Look
from platformer.brain.actions.travel import Trip
from platformer.brain.rules.forms import AttackName, AttackNames
from platformer.brain.rules.verbs import action
from platformer.brain.skills.fighter import Fighter, key_of
from platformer.brain.skills.footwork import Choice
from platformer.brain.view import Signal, View
from platformer.character.body import LADDER
from platformer.character.buttons import NONE, Buttons
from platformer.reasons import Reason
from platformer.sensors.target import Target
from platformer.units import ticks

_LEASH_SLACK: Final = 1.0  # tiles beyond its leash and its range, from where a blow still draws it
_BEHIND: Final = 0.5  # tiles behind it that its target must be, for it to turn on the spot


@action("chase")
class Chase(Action):
    """Closes in by its navigator and attacks; `{chase: [slam, rock]}` uses only those. Having lost
    its target, it goes on to where that was and looks about. Done when it gives up."""

    travels = queues = needs_target = True

    __slots__ = ("_attacks", "_leap", "_look", "_trip")

    def __init__(self, view: View, attacks: Annotated[tuple[str, ...], AttackNames()] = ()) -> None:
        super().__init__(view)
        self._attacks = attacks
        self._trip: Trip | None = None  # to where it lost its target
        self._look: Look | None = None  # once it has come there
        self._leap: Leap | None = None

    def tick(self) -> Buttons | None:
        view = self.view
        tick, body, navigator = view.tick, view.body, view.navigator
        awareness = view.awareness
        target = awareness.known
        if target is None:
            return self._give_up(None)
        if (leash := view.settings.behaviour.leash) and not navigator.committed:
            away = view.from_home(body.x, body.y)
            if away > leash:
                return self._give_up((reasons.LEASHED, away, leash))
            if awareness.startled_at == tick - 1:  # it would only be turned back on the way
                theirs = view.from_home(target.x, target.y)
                if theirs > leash + view.fighter.range + _LEASH_SLACK:
                    return self._give_up((reasons.LURED, theirs, leash, awareness.who))
        if self._leap is not None and self._leap.plan:
            return self._leap.play()
        if self._attacks:
            view.fighter = view.fighter_with(self._attacks)
        fighter = view.fighter
        if tick <= view.me.attack.recovered_at:
            view.reason = fighter.busy(tick)
            return view.stand()

        goal = view.goal
        if goal.target is not target:
            if goal.target is None:
                goal.near = fighter.standing_distance(target)
            goal.x, goal.y = target.x, target.y
            goal.target, goal.stroll = target, False
        if not awareness.tracking:
            return self._search()
        if self._trip is not None:
            view.searching, self._trip, self._look = False, None, None
        box, reach = target.box, fighter.range
        is_near = box[0] - reach < body.x < box[2] + reach
        if is_near and not navigator.committed:
            can_strike = view.can_stop or body.mode == LADDER
            if can_strike and (choice := fighter.engage(target)):
                view.reason = choice[1]
                return choice[0]
            goal.near = fighter.standing_distance(target)
        buttons = navigator.steer(goal, tick)
        view.reason = navigator.reason
        if buttons or navigator.status == "moving" or navigator.committed:
            return buttons
        if is_near and not fighter.in_reach and (choice := self._strike_otherwise(fighter, target)):
            buttons, view.reason = choice
        elif view.reason[0] == reasons.ARRIVED:
            view.reason = fighter.cooling(tick) or view.reason
        return buttons or self._face(target)

    def _strike_otherwise(self, fighter: Fighter, target: Target) -> Choice | None:
        """It is as near as it can get, and still cannot strike."""
        view = self.view
        if fighter.close_attack is not None and not view.controller.flying and not view.goal.queue:
            self._leap = self._leap or Leap(view)
            choice = self._leap.consider(target, fighter.close_attack)
            # The navigator's own reason says more, unless it thinks that all is well.
            if choice and (choice[0] or self._leap.plan or view.navigator.status == "arrived"):
                return choice
        if fighter.is_unarmed:
            return NONE, (reasons.UNARMED,)
        if fighter.is_shot_blocked:
            return NONE, (reasons.SHOT_BLOCKED, view.awareness.who)
        return None

    def leave(self) -> None:
        self.view.searching, self.view.fighter = False, self.view.fighter_with(())

    def _face(self, target: Target) -> Buttons:
        """Turn on the spot to keep its target in its cone."""
        view = self.view
        return view.fighter.turn() if view.ahead(target.x) < -_BEHIND and not view.body.vx else NONE

    def _search(self) -> Buttons | None:
        """Finish the way to where its target was, and look about."""
        view, awareness = self.view, self.view.awareness
        if self._look is None:
            self._trip = self._trip or Trip()
            buttons = view.steer()
            if not self._trip.is_over(view):
                return buttons
            self._look = Look(view)
            view.signals.append(Signal("lost"))
        glance = self._look.tick()
        if awareness.subject is None:
            view.reason = reasons.PLAYER_GONE, awareness.who
        else:
            view.reason = reasons.LOOKING, view.settings.vision.memory
        return self._give_up(view.reason) if glance is None else glance

    def _give_up(self, why: Reason | None) -> Buttons | None:
        self.view.awareness.forget()
        self.view.outcome, self._trip, self._look = why, None, None
        return None


@action("attack")
class Strike(PatientAction):
    """Attacks once, as soon as that attack is ready. Done when it has recovered."""

    resumes = True

    def __init__(self, view: View, name: Annotated[str, AttackName()] = "") -> None:
        super().__init__(view)
        self._name = name
        self._pressed_at: int | None = None

    def press(self) -> Buttons | None:
        view, timer, tick = self.view, self.view.me.attack, self.view.tick
        if tick <= timer.recovered_at:
            view.reason = view.fighter.busy(tick)
            return NONE
        attacks = view.loadout.moveset.attacks
        attack = attacks.get(self._name or next(iter(attacks)))
        if (
            attack is None
            or attack.settings.kind == "contact"
            or timer.pressed_at == self._pressed_at
        ):
            return None
        if not timer.is_ready(attack.name, tick) or timer.held & attack.button:
            view.reason = reasons.COOLING, attack.settings.cooldown, key_of(attack)
            return NONE
        self._pressed_at, view.reason = tick, (reasons.STRIKING, attack.name)
        target = view.target if attack.settings.aim == "target" else None
        is_behind = target is not None and view.ahead(target.x) < 0
        return attack.button | (view.fighter.turn() if is_behind else NONE)

    def leave(self) -> None:
        """If a stun has cut its wind-up short, it winds up again afterwards."""
        timer = self.view.me.attack
        was_due_at = timer.pressed_at + ticks(timer.current.settings.windup)
        if timer.strike_at < self.view.tick < was_due_at:
            self._pressed_at = None
