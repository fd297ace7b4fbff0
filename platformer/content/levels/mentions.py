"""The ids, marks and variables that expressions and effects name, held against a whole level."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Final, NamedTuple

from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.conditions.who import LANDMARKS, ROLES
from platformer.brain.machine import Machine
from platformer.brain.scope import Findings, Mention, Mistake
from platformer.content.characters.archetypes import ArchetypeReader, LoadedArchetype, located
from platformer.content.documents.tree import Items, Node, nearest, nested
from platformer.content.errors import Problem, refusal
from platformer.content.folders import is_yaml
from platformer.content.levels.faults import box_faults
from platformer.wording import closest, quoted, suggestion
from platformer.world.archetype import Archetype, archetype_name
from platformer.world.level import Level
from platformer.world.things.door import Door
from platformer.world.things.item import Item
from platformer.world.things.script import TRIGGERS, WrittenRule
from platformer.world.things.trigger import Trigger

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


def written_in(archetypes: Iterable[LoadedArchetype]) -> list[Written]:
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


class Scripts(NamedTuple):
    written: list[Written]  # of the triggers, and of the items that can turn up in the level
    spawnable: dict[str, str]  # the archetypes that they spawn: by name, each one's reference


def read_scripts(
    level: Level,
    typed: Sequence[Node],
    hero: Archetype,
    game: Node,
    archetypes: ArchetypeReader,
    of_characters: Sequence[Written],
) -> Scripts:
    """Raises BadInput. `hero` is the player, and `game` the tree that holds the kinds of item.

    An item that is never in this level may name the doors, marks and variables of another.
    """
    triggers = level.having(Trigger)
    player = cache(lambda: Machine(hero))  # most levels never need it
    nodes = tuple(typed[number] for number in triggers)
    tree = nested([TRIGGERS], Items(nodes[0].place, nodes)) if nodes else game
    found = [it.script(n).compile(player()).findings for n, it in enumerate(triggers.values())]
    problems = [located(mistake, tree) for it in found for mistake in it.mistakes]
    for trigger, node in zip(triggers.values(), nodes, strict=True):
        problems += box_faults(trigger.box, node) if trigger.box else ()
    written = [Written([it for each in found for it in each.mentions], tree)]

    unused = {name: kind for name, kind in level.items.items() if kind.if_ or kind.take}
    placed = {it.item for it in level.having(Item).values()}
    spawnable: dict[str, str] = {}
    mentions = [it for each in (*of_characters, *written) for it in each.mentions]
    to_follow = list(written)
    while True:
        for name, reference in _spawned(to_follow, archetypes):
            spawnable[name] = reference
            family = archetypes.resolve(reference, enemy=True).family()
            mentions += [it for each in family for it in each.mentions]
        wanted = placed | {it.name for it in mentions if it.kind in ("spawn", "item")}
        to_follow = []
        for name in [name for name in unused if name in wanted]:
            kind = unused.pop(name)
            others = level.enemies if kind.by == "anyone" else ()
            findings = _best(kind.script(name), player(), [it.settings for it in others])
            problems += [located(mistake, game) for mistake in findings.mistakes]
            to_follow.append(Written(findings.mentions, game))
            mentions += findings.mentions
        if not to_follow:
            break
        written += to_follow
    if problems:
        raise refusal(problems)
    return Scripts(written, spawnable)


def _spawned(written: Sequence[Written], archetypes: ArchetypeReader) -> Iterator[tuple[str, str]]:
    for mentions, tree in written:
        for it in mentions:
            if it.kind == "spawn" and (archetypes.has(it.name) or is_yaml(it.name)):
                yield it.name, archetypes.reference(it.name, nearest(tree, *it.path).place)


def _best(script: WrittenRule, player: Machine, others: Sequence[Archetype]) -> Findings:
    """An item that anyone can take may name what only some of them have."""
    findings = script.compile(player).findings
    distinct = {id(it): it for it in others}.values() if findings.mistakes else ()
    tried = (script.compile(Machine(it)).findings for it in distinct)
    return next((it for it in tried if not it.mistakes), findings)
