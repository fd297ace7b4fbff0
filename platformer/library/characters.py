"""Who is in a library world: making enemies, striking them, and following them as they go."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Final, Literal

from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.documents.convert import valid_part
from platformer.content.documents.tree import Location, Source, from_plain
from platformer.content.errors import BadInput, Problem
from platformer.library.arguments import buttons_of, facing_of, numbers, path_of, refusal
from platformer.library.character import Character
from platformer.library.saves import HostState
from platformer.physics.geometry import grown, overlap
from platformer.recording.session import Session
from platformer.units import Box, Point
from platformer.wording import quoted, suggestion
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.commands import AddEnemy, Hurt, Remove
from platformer.world.level import PLAYER_ID

_MOST_KINDS: Final = 256  # archetypes with settings of their own that are remembered

_MOST_BLOWS: Final = 256  # whose ids are remembered
_IN_HAND: Final = 0.5  # tiles from the player's body, within which a box is a weapon that it holds
_OFF_CENTRE: Final = 0.05  # tiles


class Characters:
    def __init__(self, session: Session, host: HostState) -> None:
        self._session, self._host, self._grid = session, host, host.grid
        self._kinds: dict[tuple[str, str], tuple[Archetype, dict[str, Any]]] = {}
        self._by_id = {it.id: Character(it, host, session) for it in session.level.spawns}
        self._away: dict[str, Character] = {}
        self._first: dict[str, Character] | None = None  # those who were there before any tick

    def note_start(self) -> None:
        self._first = self._by_id.copy()

    def restart(self, before: dict[str, Actor]) -> None:
        """The session has started again. The host's handles to its first characters still work."""
        spawns = {spawn.id: spawn for spawn in (*self._session.level.spawns, *self._coming())}
        known = self._away | self._by_id
        first = known if self._first is None else self._first
        self._by_id, self._away = {id: it for id, it in first.items() if id in spawns}, {}
        for id, character in known.items():
            character._leave(before.get(id))
        for id, character in self._by_id.items():
            character._has_left, character._spawn = False, spawns[id]
        for spawn in spawns.values():
            self._meet(spawn)

    def called(self, id: str) -> Character:
        """One who is in the world now."""
        return self._meet(self._session.actors[id].spawn)

    def pressed(self, buttons: object, others: object) -> dict[str, int]:
        """Everyone's buttons by id, from the arguments of a step."""
        if not isinstance(others, Mapping | None):
            raise refusal("others", "a dict of Buttons by id", others)
        pressed = {self._id_of(who): buttons_of(held) for who, held in (others or {}).items()}
        return pressed | {PLAYER_ID: buttons_of(buttons) | pressed.get(PLAYER_ID, 0)}

    def _id_of(self, who: object) -> str:
        """That of a character, or the id itself, checked. It may be of one who has left."""
        if isinstance(who, Character):
            return who.id
        known = [*self._by_id, *self._session.actors]
        if not isinstance(who, str):
            raise refusal("a key of others", "an id or a Character", who)
        if who not in known and who not in self._host.gone:
            cause = f"nobody has the id {quoted(who)}. {suggestion(who, dict.fromkeys(known))}"
            raise BadInput(Problem("others", cause))
        return who

    @cached_property
    def _archetypes(self) -> ArchetypeReader:
        return ArchetypeReader(self._session.origin.options.config)

    @property
    def player(self) -> Character:
        return self._by_id[PLAYER_ID]

    @property
    def enemies(self) -> list[Character]:
        here = (actor.spawn for actor in self._session.world.enemies)
        return [self._meet(spawn) for spawn in (*here, *self._coming())]

    def _coming(self) -> list[Spawn]:
        return [each.spawn for each in self._session.waiting if isinstance(each, AddEnemy)]

    def _meet(self, spawn: Spawn) -> Character:
        if spawn.id not in self._by_id:  # it was summoned, or is from a saved game
            self._by_id[spawn.id] = Character(spawn, self._host, self._session)
        return self._by_id[spawn.id]

    def kind(
        self, archetype: object, settings: object, place: Location
    ) -> tuple[str, Archetype, dict[str, Any]]:
        """An archetype's reference, its settings with these laid over them, and these."""
        if not isinstance(settings, Mapping | None):
            raise refusal("settings", "a dict, laid out like an archetype file", settings)
        typed = archetype if archetype == "" else path_of("archetype", archetype)
        reference = self._archetypes.reference(str(typed), place)
        key = reference, repr(settings or {})
        if key not in self._kinds:
            if len(self._kinds) == _MOST_KINDS:  # a game may draw settings at random for ever
                self._kinds, self._archetypes = (
                    {},
                    ArchetypeReader(self._session.origin.options.config),
                )
            changes = from_plain(dict(settings), place) if settings else None
            resolved = self._archetypes.resolve(reference, changes, enemy=True)
            self._archetypes.require_spawnable(resolved, self._session.level.items)
            self._kinds[key] = resolved.settings, valid_part(changes, Archetype)
        return reference, *self._kinds[key]

    def add(
        self,
        archetype: object,
        at: object,
        id: object,
        facing: object,
        settings: object,
        patrol: object,
    ) -> Character:
        place = Location(Source("add_enemy"))
        if not (id is None or (isinstance(id, str) and id.isprintable())):
            raise refusal("id", "one line of text", id)
        if id and self._is_taken(id):
            raise BadInput(place.problem(f"the id {id!r} is taken"))
        way, feet = facing_of(facing), self._grid.position("add_enemy", at)
        beat = self._beat(patrol)
        reference, resolved, overrides = self.kind(archetype, settings, place)
        spawn = Spawn(
            id=id or self._new_id(archetype_name(reference)),
            at=feet,
            settings=resolved,
            archetype=reference,
            overrides=overrides,
            facing=way,
            patrol=beat,
        )
        session = self._session
        if session.has_begun or session.waiting:
            session.send(AddEnemy(spawn=spawn))
        else:  # it is there from the start
            session.change_level(AddEnemy(spawn=spawn))
        return self._meet(spawn)

    def _beat(self, patrol: object) -> tuple[float, float] | None:
        if patrol is None:
            return None
        ends = numbers("patrol", patrol, 2, "the x of each end of its beat")
        one, other = (self._grid.position("patrol", (x, self._grid.origin[1]))[0] for x in ends)
        return one, other

    def _is_taken(self, id: str) -> bool:
        return id in self._by_id or any(spawn.id == id for spawn in self._session.level.enemies)

    def _new_id(self, name: str) -> str:
        while True:
            self._host.numbered[name] += 1
            if not self._is_taken(id := f"{name}-{self._host.numbered[name]}"):
                return id

    def follow(self, before: dict[str, Actor]) -> None:
        """Let go of those who left in a tick, so that a stream of enemies leaves nothing."""
        present = self._session.actors
        if present is before:
            return
        for id in [id for id in self._by_id | before if id not in present]:
            spawn = next((it for it in self._session.level.enemies if it.id == id), None)
            self._host.gone.append(id)
            is_ally = spawn is not None and spawn.settings.team == PLAYER_ID
            if character := self._by_id.pop(id, None):
                character._leave(before.get(id))
                if is_ally:  # who may come back with the player
                    self._away[id] = character
            if spawn and not (is_ally or spawn.settings.summoned):  # minions need their summoner's
                self._session.send(Remove(actor=id))
        for id in self._away.keys() & present.keys():
            self._by_id[id] = character = self._away.pop(id)
            character._has_left = False


def strike(
    session: Session, host: HostState, box: Box, damage: int, knockback: Point, id: object
) -> list[str]:
    """Returns the ids of those who were hurt."""
    world, met = session.sound_world(), _met_by(host, id)
    player, hurt = world.player, []
    wielder = host.pace.place.to if host.pace.place else (player.body.x, player.body.y)
    for victim in list(world.roster.teams.opponents_between(player.team, box[0], box[2])):
        if victim.id in met or victim.defence.ignored or not overlap(box, victim.box):
            continue
        world.open_tick()
        known, side = len(world.events), _side(box, knockback, victim, player, wielder)
        session.obey_now(Hurt(actor=victim.id, damage=damage, knockback=knockback, side=side))
        met.append(victim.id)
        if any(event.type == "hit" for event in world.events[known:]):
            hurt.append(victim.id)
    return hurt


def _met_by(host: HostState, id: object) -> list[str]:
    """The list of those whom this blow has met, whether or not they parried it."""
    if id is None:
        return []
    if not all(isinstance(it, str | int | float) for it in (id if type(id) is tuple else [id])):
        raise refusal("id", "a number, text, or a tuple of those", id)
    met = host.struck[repr(id)] = host.struck.pop(repr(id), [])  # so the latest used are last
    if len(host.struck) > _MOST_BLOWS:
        del host.struck[next(iter(host.struck))]
    return met


def _side(box: Box, knockback: Point, victim: Actor, player: Actor, feet: Point) -> Literal[-1, 1]:
    """A sword comes from the player, though its tip may be past the victim. A bullet may not."""
    half, x = player.controller.width / 2, victim.body.x
    body = feet[0] - half, feet[1], feet[0] + half, feet[1] + player.controller.height
    from_player, off_centre = feet[0] - x or -player.body.facing, (box[0] + box[2]) / 2 - x
    if overlap(box, grown(body, _IN_HAND)):
        side = from_player
    else:
        side = -knockback[0] or (off_centre if abs(off_centre) > _OFF_CENTRE else from_player)
    return -1 if side < 0 else 1
