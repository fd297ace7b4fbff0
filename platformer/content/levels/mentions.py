"""The ids, marks and variables that expressions and effects name, held against a whole level."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Final, NamedTuple

from platformer.brain.conditions.who import LANDMARKS, ROLES
from platformer.brain.registry import CONDITIONS
from platformer.brain.scope import Mention, Mistake
from platformer.content.characters.archetypes import Resolved
from platformer.content.characters.minds import located
from platformer.content.documents.tree import Node
from platformer.content.errors import Problem
from platformer.wording import closest, quoted, suggestion
from platformer.world.actor import archetype_name
from platformer.world.archetype import Archetype
from platformer.world.level import Level
from platformer.world.things.door import Door

_SUBJECTS: Final = {
    "who": "nobody here is called",
    "whom": "there is no id, group or archetype called",
    "place": "there is no id, mark or item called",
    "optional_place": "there is no id, mark or item called",
    "any_state": "nobody here has a state called",
    **dict.fromkeys(("item", "given"), "there is no item called"),
    **dict.fromkeys(("door", "opened"), "there is no door called"),
    "spawn": "there is no archetype or item called",
}


class Written(NamedTuple):
    """A file's mentions, and the tree that their paths lead through."""

    mentions: Iterable[Mention]
    tree: Node


def written_in(archetypes: Iterable[Resolved]) -> list[Written]:
    """Those archetypes, and all that they name to spawn, once each."""
    every = {id(it.tree): it for each in archetypes for it in each.family()}
    return [Written(it.mentions, it.tree) for it in every.values()]


class Names:
    """What there is to name in a level, by the kinds of `Mention`.

    `archetypes` are those in the config folders, and `mentions` are all that are made in the level.
    """

    def __init__(
        self, level: Level, mentions: Iterable[Mention], archetypes: Collection[str] = ()
    ) -> None:
        everyone: dict[int, Archetype] = {id(it.settings): it.settings for it in level.spawns}
        spawnable = {name: it for each in everyone.values() for name, it in each.summoned.items()}
        characters = [*everyone.values(), *spawnable.values()]
        ids = [*ROLES, *(it.id for it in level.spawns)]
        groups = [it.name for it in mentions if it.kind == "group"]
        groups += [it.group for it in level.spawns if it.group]
        self._spawnable = [archetype_name(it) for it in spawnable]
        kinds = [
            *archetypes,
            *self._spawnable,
            *(archetype_name(it.archetype) for it in level.spawns),
        ]
        present = kinds[len(archetypes) :]  # a place must be one that the level can have
        doors = [it.id for it in level.having(Door).values() if it.id]
        own = [name for it in characters for name in it.vars]
        self._known: defaultdict[str, list[str]] = defaultdict(
            list,
            who=ids,
            whom=[*ids, *groups, *kinds],
            place=[*ids, *LANDMARKS, *level.marks, *level.items, *groups, *present],
            any_state=[name for it in characters for name in (*it.built_in_states(), *it.states)],
            item=list(level.items),
            given=list(level.items),
            door=doors,
            opened=doors,
            spawn=[*spawnable, *level.items, *archetypes],
            set=[*level.vars, *(f"*.{name}" for name in own)],
        )
        numbers = (f"*.{name}" for it in characters for name in it.numbers)
        self._known["read"] = [*self._known["set"], *numbers]
        self._known["optional_place"] = self._known["place"]

    def fault(self, mention: Mention) -> str | None:
        """Why it names nothing, if it does not."""
        kind, name = mention.kind, mention.name
        if kind not in self._known or name in self._known[kind]:
            return None
        if kind in ("read", "set"):
            return self._undeclared(kind, name) if "." in name else None
        is_spawned = name.partition("#")[0] in self._spawnable and "#" in name
        if is_spawned or (kind == "whom" and name.lower() in map(str.lower, self._known[kind])):
            return None
        choices = dict.fromkeys(self._known[kind])
        first = next((it for it in choices if it.startswith(f"{name}-")), None)
        hint = f"Did you mean '{first}'?" if first else suggestion(name, choices)
        return f"{_SUBJECTS[kind]} {quoted(name)}. {hint}"

    def _undeclared(self, kind: str, name: str) -> str:
        owner, _, word = name.partition(".")
        theirs = [it.partition(".")[2] for it in self._known[kind] if it.startswith(f"{owner}.")]
        if owner == "*":
            meant = closest(word, [*theirs, *(CONDITIONS if kind == "read" else ())])
            cure = f"Did you mean '{meant}'?" if meant else "Declare it in an archetype's `vars`"
            return f"nobody here has a variable called {quoted(word)}. {cure}"
        other = f"{'game' if owner == 'level' else 'level'}.{word}"
        meant = other if other in self._known[kind] else closest(word, theirs)
        where = "the level" if owner == "level" else "game.yaml"
        cure = f"Declare it in {where}, as in vars: {{{word[:40]}: 0}}"
        if meant:
            meant = meant if meant == other else f"{owner}.{meant}"
            cure = f"Did you mean '{meant}'?"
        return f"there is no variable called {quoted(name)}. {cure}"


def unknown_mentions(
    level: Level, written: list[Written], archetypes: Collection[str], *, optional: bool = False
) -> Iterator[Problem]:
    """The errors or, with `optional`, the mentions that deserve only a warning."""
    mentions = [mention for it in written for mention in it.mentions]
    names = Names(level, mentions, archetypes) if mentions else None
    for own, tree in written:
        for mention in own:
            is_wanted = (mention.kind == "optional_place") == optional
            if names and is_wanted and (cause := names.fault(mention)):
                yield located(Mistake(mention.path, cause, mention.offset, mention.in_key), tree)
