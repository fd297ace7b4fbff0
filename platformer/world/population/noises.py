"""Sounds and shouts, from those who make them to those who hear."""

import math
from collections import defaultdict
from typing import Final

from platformer.brain.view import Signal
from platformer.character.buttons import SIDEWAYS, WALK
from platformer.sensors.lineup import Lineup
from platformer.sensors.perception import Sound
from platformer.units import ticks
from platformer.world.actor import Actor
from platformer.world.frame import Noise
from platformer.world.journal import Journal
from platformer.world.population.roster import Roster

_SOUND_OF: Final = {  # by event
    "landed": "land",
    **dict.fromkeys(("swung", "fired", "beamed", "blasted"), "attack"),
}
_SOUNDS_TRIED: Final = 3  # the most that one listener tries in a tick, nearest first
_FRESH_AFTER: Final = ticks(0.5)  # of quiet, after which hearing something is an event again
MOST_TOLD: Final = 256  # allies that one shout reaches
MOST_FROM_HOST: Final = 64  # noises in one tick
_TOO_MANY_TOLD: Final = f"a shout reached over {MOST_TOLD} allies: only the nearest heard it"
_TOO_MANY_NOISES: Final = f"over {MOST_FROM_HOST} noises in one tick: the first were dropped"


class Noises:
    def __init__(self, roster: Roster, journal: Journal) -> None:
        self._roster, self._journal = roster, journal
        self.from_host: list[Sound] = []  # for this tick
        self._from_rules: list[Sound] = []
        self.made: list[Noise] = []  # in this tick

    def shout(self, actor: Actor, signal: Signal) -> None:
        x, y, radius = actor.body.x, actor.body.y, signal.radius
        allies = [
            it
            for it in self._roster.teams.members_between(actor.team, x - radius, x + radius)
            if it is not actor and math.hypot(it.body.x - x, it.body.y - y) <= radius
        ]
        allies = [it for it in allies if not it.is_player and not it.asleep]
        if len(allies) > MOST_TOLD:
            self._roster.situation.warn(_TOO_MANY_TOLD)
            allies.sort(key=lambda it: math.hypot(it.body.x - x, it.body.y - y))
            del allies[MOST_TOLD:]
        if signal.sighting is not None:
            for ally in allies:
                ally.driver.tell(signal.sighting)
        self.made.append(Noise(actor.id, "shout", x, y, radius, tuple(it.id for it in allies)))

    def add_from_host(self, sound: Sound) -> None:
        self.from_host.append(sound)
        if len(self.from_host) > MOST_FROM_HOST:
            self._roster.situation.warn(_TOO_MANY_NOISES)
            del self.from_host[0]

    def add(self, sound: Sound) -> None:
        """Add a sound that a rule makes. It spreads with the sounds of the next tick."""
        if self._roster.spawner.has_listeners:
            self._from_rules.append(sound)

    def spread(self) -> None:
        """Let every listener hear this tick's sounds. They act on it in the next."""
        sounds = [*self.from_host, *self._from_rules, *self._sounds()]
        self.from_host, self._from_rules = [], []
        listeners = [it for it in self._roster.active if _listens(it)] if sounds else []
        keenest: defaultdict[str, float] = defaultdict(float)
        for it in listeners:
            keenest[it.team] = max(keenest[it.team], it.settings.hearing.radius)
        audible = {
            team: Lineup([(s.x, n, s.y, s) for n, s in enumerate(sounds) if s.team != team])
            for team in keenest
        }
        heard_by: defaultdict[Sound, list[str]] = defaultdict(list)
        for listener in listeners:
            if sound := self._listen(listener, audible[listener.team]):
                heard_by[sound].append(listener.id)
        for sound in sounds:
            radius = max([it for team, it in keenest.items() if team != sound.team], default=0.0)
            if radius:
                radius = radius if sound.carries == math.inf else sound.carries
                self.made.append(
                    Noise(sound.maker, sound.kind, sound.x, sound.y, radius, tuple(heard_by[sound]))
                )

    def _sounds(self) -> list[Sound]:
        living = self._roster.living
        kinds = {it.id: "run" for it in self._roster.active if _runs(it)}
        kinds |= {
            it.actor: _SOUND_OF[it.type] for it in self._journal.events if it.type in _SOUND_OF
        }
        makers = [(living[id], kind) for id, kind in kinds.items() if id in living]
        return [
            Sound(it.id, it.team, kind, it.body.x, it.body.y)
            for it, kind in makers
            if not (it.unseen or it.is_overlooked)
        ]

    def _listen(self, listener: Actor, sounds: Lineup[Sound]) -> Sound | None:
        awareness, body = listener.brain.awareness, listener.body
        last_heard_at = awareness.heard_at
        nearest = sorted(sounds.around(body.x, body.y))[:_SOUNDS_TRIED]
        others = [it for _, _, it in nearest if it.maker != listener.id]
        sound = awareness.hear(others, listener.driver.wary)
        if sound and self._journal.tick > last_heard_at + _FRESH_AFTER:
            self._journal.events.append(listener.event("heard", sound.maker))
        return sound


def _listens(actor: Actor) -> bool:
    is_alert = actor.died_at is None and not actor.asleep and not actor.is_player
    return is_alert and actor.settings.hearing.radius > 0


def _runs(actor: Actor) -> bool:
    body = actor.body
    if body.ground is None or not body.vx:
        return False
    return actor.buttons & SIDEWAYS != 0 and not actor.buttons & WALK
