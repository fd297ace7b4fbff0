"""What a character knows of its opponents: one target, looks at an interval, a fading memory."""

import math
from typing import Final, NamedTuple

from platformer import reasons
from platformer.brain import roaming
from platformer.brain.knowledge.situation import Situation
from platformer.brain.knowledge.teams import PLAYER, ActorView
from platformer.brain.settings.character import CharacterSettings
from platformer.reasons import Reason
from platformer.sensors.perception import AlwaysAware, Sight, Sound, ThroughCone, listen, look
from platformer.sensors.probe import Probe
from platformer.sensors.target import Target
from platformer.units import Point, ticks

_LOYALTY: Final = ticks(2)  # it keeps a living target for at least this long
_RECONSIDER: Final = ticks(0.5)  # between looks for a better target
# To be a better target, an opponent must be both this share as far away and so many tiles nearer.
_MUCH_NEARER: Final = 0.5
_NEARER_BY: Final = 2.0
_RAYS: Final = 4  # one look gives up after terrain has hidden this many opponents
_NOISE_LINGERS: Final = ticks(1)  # for which a noise can stand in for a sighting
_LONG_AGO: Final = -(10**9)  # a tick
_SEEING: Final = (reasons.SEEN, reasons.AWARE)


class Sighting(NamedTuple):
    """What a shout passes on. It keeps its age, so an alarm cannot feed on its own echo."""

    id: str
    tick: int  # when someone last perceived them


def _sight_for(probe: Probe, settings: CharacterSettings) -> Sight:
    if settings.navigator == roaming.NAVIGATOR:
        return roaming.FourWays(probe, settings.vision)
    return (AlwaysAware if settings.vision.always_aware else ThroughCone)(probe, settings.vision)


class Awareness:
    """It attends to one character at a time, who is its target while it is `tracking`."""

    __slots__ = (
        "_chosen_at", "_compared_at", "_for_allies", "_for_weakest", "_interval", "_look_from",
        "_me", "_memory", "_noise_maker", "_perceived_at", "_probe", "_situation", "_stagger",
        "_trail", "delay", "eyes", "forget_at", "heard_at", "hearing", "known", "last_seen",
        "noise", "radius", "sees", "sight", "startled_at", "subject", "told_at", "tracking",
    )  # fmt: skip

    def __init__(self, me: ActorView, situation: Situation, stagger: int) -> None:
        self._me, self._situation = me, situation
        self._stagger = stagger  # so that a crowd does not all look on the same tick
        self._trail = situation.nobody if me.team == PLAYER else situation.player
        self.subject: Target | None = None  # the one that it attends to, seen or not
        self.sight: Reason = (reasons.NOT_LOOKED,)  # why it saw that one, or did not
        self.sees = False  # at the last look
        self.tracking = False  # `known` is where its target is now, by sight or by memory
        self.known: Target | None = None  # its target as last tracked, kept until it gives up
        self.last_seen: Point | None = None  # where that was, once it has given up
        self.forget_at = -1  # the last tick of `vision.memory`
        self.told_at = -1  # the tick in which it acts on an ally's shout
        self.startled_at = -1  # the last tick of the stun of a blow that gave its striker away
        self.hearing: Reason = (reasons.NO_NOISE,)
        self.noise: Point | None = None  # where the last one that it heard was
        self.heard_at = _LONG_AGO
        self._noise_maker = ""
        self._look_from = 0  # the index among its candidates at which the next look starts
        self._perceived_at = self._chosen_at = self._compared_at = _LONG_AGO

    def equip(self, probe: Probe, settings: CharacterSettings) -> None:
        self._probe, self.eyes = probe, _sight_for(probe, settings)
        self._for_allies = settings.target.among == "allies"
        self._for_weakest = settings.target.prefer == "weakest"
        self._interval = max(1, ticks(settings.vision.interval))
        self._memory = ticks(settings.vision.memory)
        self.delay = ticks(settings.behaviour.reaction_time)
        self.radius = settings.hearing.radius
        self._attend(self._trail.id)  # for a trail as long as its reaction time

    def retire(self) -> None:
        self._situation.let_go(self._trail)
        self._trail = self._situation.nobody

    @property
    def target_id(self) -> str | None:
        return self._trail.id if self.tracking else None

    @property
    def opponent(self) -> ActorView | None:
        """Its target as it is now."""
        return self._situation.teams.by_id.get(self._trail.id) if self.tracking else None

    @property
    def who(self) -> str:
        """The id of the one that it attends to, seen or not."""
        return self._trail.id

    def update(self, tick: int, wary: bool) -> None:
        situation = self._situation
        is_due = (tick + self._stagger) % self._interval == 0
        if (
            self._trail is not situation.player
            or self._for_allies
            or not situation.teams.only_the_player_is_hunted
        ):
            self._pick(tick, wary, is_due)
        target = self.subject = self._trail.ago(self.delay) if self.delay else self._trail.steps[-1]
        if target is None or target.is_ignored:
            self.subject = None
            self.sees = self.tracking = False
            self.sight = self._why_nobody()
            return
        if is_due or not self.eyes.has_cone:
            self._look(target, wary, is_due, tick)
        if self.sees:
            self._perceived_at, self.forget_at = tick, tick + self._memory
        self.tracking = is_tracking = tick <= self.forget_at
        if is_tracking:
            self.known = target

    def _look(self, target: Target, wary: bool, is_due: bool, tick: int) -> None:
        if sight := self.eyes.look(target, wary, is_due, tick <= self._me.stunned_until):
            self.sight, self.sees = (*sight, self._trail.id), sight[0] in _SEEING

    def _why_nobody(self) -> Reason:
        if not self._trail.id:
            return (reasons.NO_ALLY if self._for_allies else reasons.NO_OPPONENT,)
        latest = self._trail.steps[-1]
        if latest is not None and latest.is_ignored:
            return reasons.IGNORED, self.who
        is_too_new = latest is not None and self._trail.id != PLAYER
        return (reasons.NOT_LOOKED,) if is_too_new else (reasons.NO_PLAYER, self.who)

    def _pick(self, tick: int, wary: bool, is_due: bool) -> None:
        """Attend to the best target that it perceives, but do not flit between two."""
        them = self._situation.teams.by_id.get(self._trail.id)
        if them is not None and (them.team == self._me.team) != self._for_allies:
            self.change_sides()  # since one of them has
        is_gone = self._trail.steps[-1] is None or (them is not None and them.is_overlooked)
        rival = None  # the target that another must be better than
        if not self.tracking:
            has_not_looked = is_gone and self.sight[0] == reasons.NOT_LOOKED
            if not (is_due or has_not_looked or self.eyes.is_constant):
                return
        elif not is_gone:
            if not is_due or tick < self._compared_at + _RECONSIDER:
                return
            if tick < self._chosen_at + (0 if self._for_weakest else _LOYALTY):
                return
            self._compared_at, rival = tick, them if self.sees else None
        candidates = self._better_than(rival)
        seen = self._first_seen(candidates, wary)
        if seen is not None:
            self._switch(seen.id, tick)
        elif candidates and self.known is None:  # so that its reasons say why it sees nobody
            self._switch(candidates[0].id, tick)

    def _may_target(self, other: ActorView) -> bool:
        is_wanted = other is not self._me and (other.team == self._me.team) == self._for_allies
        return is_wanted and not other.is_overlooked

    def _better_than(self, rival: ActorView | None) -> list[ActorView]:
        """Those whom it would rather have as its target, the best first."""
        within, body, teams = math.inf, self._me.body, self._situation.teams
        if rival is not None and self.known is not None and not self._for_weakest:
            distance = self._distance_to(self.known.x, self.known.y)
            within = min(distance * _MUCH_NEARER, distance - _NEARER_BY)
        if within <= 0:
            return []
        find = teams.nearest_members if self._for_allies else teams.nearest_opponents
        near = find(self._me.team, body.x, body.y)
        found = [it for far, it in near if far < within and not it.unseen and self._may_target(it)]
        if not self._for_weakest:
            return found
        found.sort(key=lambda it: it.health_share)
        return [it for it in found if rival is None or it.health_share < rival.health_share]

    def _first_seen(self, candidates: list[ActorView], wary: bool) -> ActorView | None:
        if not self.eyes.has_cone:
            return next(iter(candidates), None)
        rays, first, self._look_from = 0, self._look_from, 0
        for index in range(first, len(candidates)):
            outcome = look(self._probe, self.eyes.vision, wary, candidates[index].box)[0]
            if outcome == reasons.SEEN:
                return candidates[index]
            if outcome in (reasons.FAR_CALM, reasons.FAR_CHASE) and not self._for_weakest:
                break  # the rest are further still
            rays += outcome == reasons.HIDDEN
            if rays == _RAYS:
                self._look_from = index + 1  # so that the hidden do not mask one in plain view
                break
        return None

    def _distance_to(self, x: float, y: float) -> float:
        return math.hypot(x - self._me.body.x, y - self._me.body.y)

    def _switch(self, id: str, tick: int) -> None:
        if not self.tracking or id != self._trail.id:
            self._chosen_at = tick
        if id != self._trail.id:
            self._attend(id)
            self.sees, self.forget_at, self._perceived_at = False, -1, _LONG_AGO

    def _attend(self, id: str) -> None:
        before = self._trail
        self._trail = self._situation.watch(id, self.delay) if id else self._situation.nobody
        self._situation.let_go(before)

    def _is_open_to(self, other: ActorView, tick: int) -> bool:
        """Whether it would take an opponent that it has not seen for its target."""
        if not self.tracking or self.known is None or other.id == self._trail.id:
            return True
        theirs = self._distance_to(other.body.x, other.body.y)
        is_nearer = theirs < self._distance_to(self.known.x, self.known.y) - _NEARER_BY
        return tick >= self._chosen_at + _LOYALTY and (is_nearer or not self.sees)

    def learn(self, id: str, perceived_at: int) -> bool:
        """Know where an opponent is, as if it had seen them at that tick. False if it will not."""
        tick, other = self._situation.tick, self._situation.teams.by_id.get(id)
        if other is None or not self._may_target(other) or not self._is_open_to(other, tick):
            return False
        self._switch(id, tick)
        self.known = self._trail.steps[-1] or self.known
        self._perceived_at = min(perceived_at, tick)
        self.forget_at = max(self.forget_at, perceived_at + self._memory)
        return True

    def startle(self, attacker: str, until: int) -> None:
        """A blow gives its striker away, even from behind. Memory starts when the stun ends."""
        if self.learn(attacker, until):
            self.startled_at = until

    def sighting(self) -> Sighting | None:
        return Sighting(self._trail.id, self._perceived_at) if self.known else None

    def tell(self, sighting: Sighting) -> None:
        """An ally has shouted. Old news, or news of another target while it has one, is ignored."""
        is_news = sighting.id != self._trail.id or sighting.tick > self._perceived_at
        if is_news and not self.tracking and self.learn(sighting.id, sighting.tick):
            self.told_at = self._situation.tick + 1

    def point_out(self, id: str) -> None:
        """Tell it of an opponent who is in view now."""
        self.tell(Sighting(id, self._situation.tick))

    def turn_to(self, other: ActorView) -> bool:
        """Take that character for its target, in place of any that it has. False if it may not."""
        tick = self._situation.tick
        if self._situation.teams.by_id.get(other.id) is not other or not self._may_target(other):
            return False
        self.tracking = False
        self.tracking, self.told_at = self.learn(other.id, tick), tick + 1
        return True

    def hear(self, sounds: list[Sound], wary: bool) -> Sound | None:
        """Listen to this tick's sounds, nearest first. Returns the one that it heard."""
        tick = self._situation.tick
        for sound in sounds:
            outcome = listen(self._probe, self.radius, sound)
            is_heard = outcome[0] == reasons.HEARD
            if is_heard or sound is sounds[0]:
                self.hearing = (*outcome, sound.maker)
            if is_heard:
                self.noise, self.heard_at = (sound.x, sound.y), tick
                self._noise_maker = "" if sound.kind == "host" else sound.maker
                if wary and self.known and self._noise_maker == self._trail.id:
                    self.learn(sound.maker, tick)  # the noise gives away where its target is
                return sound
        return None

    def make_do_with_noise(self) -> None:
        """For an action that needs a target: if it has none, whoever it has just heard will do."""
        is_fresh = self._situation.tick <= self.heard_at + _NOISE_LINGERS
        if is_fresh and not self.tracking and self.learn(self._noise_maker, self.heard_at):
            self.tracking = True

    def where_last_seen(self) -> Point | None:
        return (self.known.x, self.known.y) if self.known else self.last_seen

    def change_sides(self) -> None:
        """Whoever it was attending to may be a friend now."""
        self.forget()
        self._switch("", self._situation.tick)
        self.sight = (reasons.NOT_LOOKED,)  # so that it looks for another at once

    def forget(self) -> None:
        self.last_seen = self.where_last_seen()
        self.known, self.tracking, self.forget_at = None, False, -1
