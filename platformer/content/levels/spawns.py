"""A level's characters: each gets its settings and an id."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from platformer.content import limits
from platformer.content.characters.archetypes import Archetypes, Resolved, archetype_name
from platformer.content.documents.convert import refusal, sound_part
from platformer.content.documents.scalars import quoted
from platformer.content.documents.tree import Location, Node
from platformer.content.errors import BadInput, Problem
from platformer.content.levels.level_file import Placement
from platformer.units import Point
from platformer.world.archetype import Archetype
from platformer.world.level import PLAYER_ID, Spawn


@dataclass(frozen=True)
class Role:
    """An enemy that a grid, a list or a map asks for."""

    archetype: str  # as typed
    at: Point
    placement: Placement
    changes: Node | None  # the tree of the placement's `set`
    place: Location  # of the enemy
    archetype_place: Location


@dataclass(frozen=True)
class Member:
    """A character of a loaded level, and where it and its settings were typed."""

    spawn: Spawn
    resolved: Resolved
    place: Location


def cast_enemies(roles: Sequence[Role], archetypes: Archetypes) -> list[Member]:
    if len(roles) > limits.ENEMIES:
        cause = f"too many enemies: the limit is {limits.ENEMIES:,}"
        raise BadInput(roles[limits.ENEMIES].place.problem(cause))
    problems = list(_clashing_ids(roles))
    taken = {PLAYER_ID, *(role.placement.id for role in roles)}
    numbers = Counter[str]()
    members = []
    for role in roles:
        try:
            reference = archetypes.reference(role.archetype, role.archetype_place)
            resolved = archetypes.resolve(reference, role.changes, enemy=True)
        except BadInput as error:
            problems = list(dict.fromkeys([*problems, *error.problems]))
            if len(problems) > limits.PROBLEMS:
                break
            continue
        name = archetype_name(reference)
        numbers[name] = next(n for n in count(numbers[name] + 1) if f"{name}-{n}" not in taken)
        numbers[name] -= bool(role.placement.id)
        spawn = _spawn(role, role.placement.id or f"{name}-{numbers[name]}", resolved)
        members.append(Member(spawn, resolved, role.place))
    if problems:
        raise refusal(problems)
    return members


def _clashing_ids(roles: Sequence[Role]) -> Iterator[Problem]:
    seen = {PLAYER_ID}
    for role in roles:
        if (name := role.placement.id) in seen:
            yield role.place.problem(f"the id {quoted(name)} is taken: give each enemy its own")
        elif name:
            seen.add(name)


def _spawn(role: Role, name: str, resolved: Resolved) -> Spawn:
    beat = role.placement.patrol
    return Spawn(
        id=name,
        at=role.at,
        settings=resolved.settings,
        archetype=resolved.reference,
        overrides=sound_part(role.changes, Archetype) if role.changes else {},
        facing=-1 if role.placement.facing == "left" else 1,
        patrol=(min(beat), max(beat)) if beat else None,
        guards_goal=role.placement.guards_goal,
    )
