"""The player or an enemy, as a host game sees it."""

from collections.abc import Mapping
from types import MappingProxyType

from platformer import reasons
from platformer.brain.brain import Brain
from platformer.brain.settings.character import CharacterSettings
from platformer.brain.settings.states import DEATH, HITSTUN
from platformer.content.errors import BadInput, Problem
from platformer.library.arguments import damage_of, refusal
from platformer.library.saves import HostState
from platformer.library.values import Readings
from platformer.reasons import ASLEEP, describe
from platformer.recording.session import Session
from platformer.sensors.perception import look
from platformer.sensors.probe import Probe
from platformer.sensors.walking import feel_gap, feel_wall, find_edge_above, find_edge_below
from platformer.units import TICK, Point
from platformer.wording import quoted, suggestion
from platformer.world.actor import Actor
from platformer.world.archetype import Spawn, archetype_name
from platformer.world.commands import Enter, Hurt, Remove, SendTo
from platformer.world.frame import ActorFrame
from platformer.world.level import PLAYER_ID
from platformer.world.watching.actor_frames import actor_frame


class Character:
    """It follows the world as that steps. Orders take effect at the next tick."""

    def __init__(self, spawn: Spawn, host: HostState, session: Session) -> None:
        self._spawn, self._host, self._grid, self._session = spawn, host, host.grid, session
        self._has_left = False
        self._last: Actor | None = None  # as it was when it left

    def _leave(self, last: Actor | None) -> None:
        self._has_left, self._last = True, last

    @property
    def _actor(self) -> Actor | None:
        """None until it has joined."""
        return self._last if self._has_left else self._session.actors.get(self._spawn.id)

    @property
    def _now(self) -> ActorFrame | None:
        actor, tick = self._actor, self._session.tick
        return actor_frame(actor, tick, watched=False, taken_over=False) if actor else None

    @property
    def _brain(self) -> Brain | None:
        actor = None if self._has_left else self._actor
        return actor.driver if actor and isinstance(actor.driver, Brain) else None

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Character {self.id} at ({x:.1f}, {y:.1f})>"

    @property
    def id(self) -> str:
        return self._spawn.id

    @property
    def archetype(self) -> str:
        """Its archetype's name."""
        return archetype_name(self._spawn.archetype)

    @property
    def team(self) -> str:
        return (self._actor or self._spawn.settings).team

    @property
    def _settings(self) -> CharacterSettings:
        """Those in force, which a state or a phase may have changed."""
        return (self._actor or self._spawn).settings

    @property
    def smooth_position(self) -> Point:
        """Its feet, between the last two ticks. Draw it here after `update`."""
        pace, actor = self._host.pace, self._actor
        if actor is not None and actor.hosted:
            return self._grid.pixels(*(pace.place.to if pace.place else self._feet))
        return self._grid.pixels(*pace.smoothed(self.id, self._feet))

    @property
    def position(self) -> Point:
        """The middle of its feet."""
        return self._grid.pixels(*self._feet)

    @property
    def _feet(self) -> Point:
        actor = self._actor
        if actor is None:
            return self._spawn.at
        placed = self._session.world.handler.own_player.last_place if actor.hosted else None
        return placed or (actor.body.x, actor.body.y)  # which has been fitted to the floor

    @property
    def center(self) -> Point:
        """The middle of its body: where to put a sprite."""
        x, y = self._feet
        return self._grid.pixels(x, y + self._settings.body.height / 2)

    @property
    def size(self) -> Point:
        body = self._settings.body
        return self._grid.size(body.width, body.height)

    @property
    def velocity(self) -> Point:
        """In pixels a second."""
        return self._grid.vector(now.vx, now.vy) if (now := self._now) else (0, 0)

    @property
    def facing(self) -> int:
        """1 for right, -1 for left."""
        return actor.body.facing if (actor := self._actor) else self._spawn.facing

    @property
    def grounded(self) -> bool:
        return (now := self._now) is not None and now.grounded

    @property
    def mode(self) -> str | None:
        """How its body moves, such as "ground", "air", "ladder" or "dash"."""
        return actor.body.mode if (actor := self._actor) else None

    @property
    def health(self) -> int:
        """0 once it is dead, or has been removed."""
        return 0 if self._has_left else (self._actor or self._spawn.settings).health

    @property
    def max_health(self) -> int:
        return self._settings.health

    @property
    def stunned(self) -> bool:
        return (now := self._now) is not None and now.stunned

    @property
    def state(self) -> str | None:
        """An enemy's, such as "patrol" or "chase"."""
        return actor.driver.state if (actor := self._actor) else None

    @property
    def state_time(self) -> float:
        """Seconds in its state. The player has none, and counts from its last start."""
        if (actor := self._actor) is None:
            return 0.0
        since = max(actor.born_at, 0 if actor.is_player else actor.view.visit.entered_at)
        return max(0, self._session.tick - since) * TICK

    @property
    def attack(self) -> str | None:
        """ "windup" or "recovery", during an attack."""
        return now.attack_phase or None if (now := self._now) else None

    @property
    def attack_name(self) -> str | None:
        """That of the attack under way. An archetype's only attack is called "attack"."""
        return now.attack_name if (now := self._now) else None

    @property
    def attack_progress(self) -> float:
        """From 0 to 1 through an attack, with the strike at 0.5. It is 0 between attacks."""
        now = self._now
        return (now.progress + (now.attack_phase == "recovery")) / 2 if now else 0.0

    @property
    def vars(self) -> Mapping[str, float]:
        """Its own variables, as they are now. They cannot be set."""
        actor = self._actor
        return MappingProxyType(dict(actor.view.vars if actor else self._spawn.settings.vars))

    @property
    def items(self) -> Mapping[str, int]:
        """How many of each item it carries."""
        return MappingProxyType(dict(actor.items) if (actor := self._actor) else {})

    @property
    def senses(self) -> Readings:
        """Asking changes nothing. One who is dead, or has yet to join, senses nothing."""
        actor = self._actor if self.health else None
        return _readings_of(actor) if actor else Readings(False, False, False, False)

    @property
    def target(self) -> str | None:
        """The id of the opponent that it sees or still remembers."""
        return brain.target_id if (brain := self._brain) else None

    @property
    def reason(self) -> str:
        """Why it presses what it does, in words. Their lengths are tiles."""
        actor = self._actor if self._brain else None
        if actor is None:
            return ""
        return describe((ASLEEP, actor.sleep_beyond) if actor.asleep else actor.brain.reason)

    @property
    def route(self) -> list[Point]:
        """The way that it has planned from here."""
        points = brain.navigator.route if (brain := self._brain) else ()
        return [self._grid.pixels(x, y) for x, y in points]

    def hurt(self, damage: int, knockback: Point = (0, 0)) -> None:
        """As a blow from the player would. `knockback` is a velocity, in pixels a second."""
        amount, throw = damage_of(damage), self._grid.velocity("knockback", knockback)
        self._order("hurt", Hurt(actor=self.id, damage=amount, knockback=throw))

    def remove(self) -> None:
        """Take it out of the world, with all that it has summoned, and leave no body."""
        self._order("remove", Remove(actor=self.id))

    def go_to(self, point: Point) -> None:
        """It goes there whatever it sees, and then takes that place for its home."""
        self._order("go_to", SendTo(actor=self.id, to=self._grid.position("go_to", point)))

    def enter(self, state: str) -> None:
        """Put it in one of its states, whose exits then work as usual."""
        known = [name for name in self._spawn.settings.all_states() if name not in (HITSTUN, DEATH)]
        if not isinstance(state, str):
            raise refusal("state", "a name", state)
        if state in (HITSTUN, DEATH):
            raise BadInput(Problem("enter", f"only a blow leads to {state}: use hurt"))
        if state not in known:
            cause = f"{self.id} has no state called {quoted(state)}. {suggestion(state, known)}"
            raise BadInput(Problem("enter", cause))
        self._order("enter", Enter(actor=self.id, state=state))

    def _order(self, name: str, order: Hurt | Remove | SendTo | Enter) -> None:
        if self.id == PLAYER_ID:
            raise BadInput(Problem(name, "this is for enemies, and not for the player"))
        if not self._has_left:
            self._session.send(order)


def _readings_of(actor: Actor) -> Readings:
    """It uses a probe of its own, so that asking leaves no ray in the overlay or a recording."""
    probe = Probe(actor.body, actor.controller, actor.settings.sensors)
    way, stands = actor.body.facing, actor.body.ground is not None
    return Readings(
        gap=stands and feel_gap(probe, way) != "floor",
        wall=feel_wall(probe, way) is not None,
        ledge=stands and bool(find_edge_below(probe, way) or find_edge_above(probe, way)),
        sees=_sees_an_opponent(actor, probe) if actor.is_player else actor.view.awareness.sees,
    )


def _sees_an_opponent(player: Actor, probe: Probe) -> bool:
    """The player has no awareness of its own, so it looks through its calm cone now."""
    vision, x = player.settings.vision, player.body.x
    reach = vision.calm.radius
    near = player.view.situation.teams.opponents_between(player.team, x - reach, x + reach)
    boxes = (it.box for it in near if not it.defence.ignored)
    return any(look(probe, vision, False, box)[0] == reasons.SEEN for box in boxes)
