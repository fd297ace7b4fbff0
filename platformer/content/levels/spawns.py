"""A level's characters: each gets its settings and an id."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from platformer.content import limits
from platformer.content.characters.archetypes import ArchetypeReader, LoadedArchetype
from platformer.content.documents.convert import valid_part
from platformer.content.documents.tree import Location
from platformer.content.errors import MOST_PROBLEMS, BadInput, Problem, refusal
from platformer.content.layout import EnemyRequest
from platformer.wording import quoted
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.level import PLAYER_ID


@dataclass(frozen=True)
class LoadedSpawn:
    """A character of a loaded level, and where it and its settings were typed."""

    spawn: Spawn
    resolved: LoadedArchetype
    place: Location


def cast_enemies(
    requests: Sequence[EnemyRequest], archetypes: ArchetypeReader
) -> list[LoadedSpawn]:
    if len(requests) > limits.ENEMIES:
        cause = f"too many enemies: the limit is {limits.ENEMIES:,}"
        raise BadInput(requests[limits.ENEMIES].place.problem(cause))
    problems = list(_clashing_ids(requests))
    taken = {PLAYER_ID, *(request.placement.id for request in requests)}
    numbers = Counter[str]()
    members = []
    for request in requests:
        try:
            reference = archetypes.reference(request.archetype, request.archetype_place)
            resolved = archetypes.resolve(reference, request.changes, enemy=True)
        except BadInput as error:
            problems = list(dict.fromkeys([*problems, *error.problems]))
            if len(problems) > MOST_PROBLEMS:
                break
            continue
        name = archetype_name(reference)
        numbers[name] = next(n for n in count(numbers[name] + 1) if f"{name}-{n}" not in taken)
        numbers[name] -= bool(request.placement.id)
        spawn = _spawn(request, request.placement.id or f"{name}-{numbers[name]}", resolved)
        members.append(LoadedSpawn(spawn, resolved, request.place))
    if problems:
        raise refusal(problems)
    return members


def _clashing_ids(requests: Sequence[EnemyRequest]) -> Iterator[Problem]:
    seen = {PLAYER_ID}
    for request in requests:
        if (name := request.placement.id) in seen:
            yield request.place.problem(f"the id {quoted(name)} is taken: give each enemy its own")
        elif name:
            seen.add(name)


def _spawn(request: EnemyRequest, name: str, resolved: LoadedArchetype) -> Spawn:
    beat = request.placement.patrol
    return Spawn(
        id=name,
        at=request.at,
        settings=resolved.settings,
        archetype=resolved.reference,
        overrides=valid_part(request.changes, Archetype),
        facing=-1 if request.placement.facing == "left" else 1,
        patrol=(min(beat), max(beat)) if beat else None,
        guards_goal=request.placement.guards_goal,
    )
