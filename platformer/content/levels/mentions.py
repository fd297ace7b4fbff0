"""All that a level's characters, triggers and items name, and whether the level has it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Final, NamedTuple

from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.conditions.who import LANDMARKS, ROLES
from platformer.brain.machine import Machine
from platformer.brain.scope import Findings
from platformer.content.characters.archetypes import (
    NOWHERE,
    ArchetypeReader,
    PlacedMention,
    mentions_of,
    placed,
)
from platformer.content.documents.tree import Items, Node, nested, problem_at
from platformer.content.errors import Problem, refusal
from platformer.content.levels.faults import box_faults
from platformer.wording import closest, quoted, suggestion
from platformer.world.archetype import Archetype, archetype_name
from platformer.world.level import Level
from platformer.world.things.door import Door
from platformer.world.things.item import Item, ItemKind
from platformer.world.things.script import TRIGGERS
from platformer.world.things.trigger import Trigger

# How a message begins, for each kind of mention that can name nothing.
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


class LevelNames:
    """What there is to name in a level, by the kinds of `Mention`.

    `archetypes` are those in the config folders, and `mentions` are all that are made in the level.
    """

    def __init__(
        self, level: Level, mentions: Iterable[PlacedMention], archetypes: Collection[str]
    ) -> None:
        everyone: dict[int, Archetype] = {id(it.settings): it.settings for it in level.spawns}
        spawnable = {name: it for each in everyone.values() for name, it in each.summoned.items()}
        characters = [*everyone.values(), *spawnable.values()]
        ids = [*ROLES, *(it.id for it in level.spawns)]
        groups = [it.name for it in mentions if it.kind == "group"]
        groups += [it.group for it in level.spawns if it.group]
        self._spawnable = [archetype_name(it) for it in spawnable]
        present = [*self._spawnable, *(archetype_name(it.archetype) for it in level.spawns)]
        doors = [it.id for it in level.having(Door).values() if it.id]
        variables = [*level.vars, *(f"*.{name}" for it in characters for name in it.vars)]
        states = [name for it in characters for name in (*it.built_in_states(), *it.states)]
        places = [*ids, *LANDMARKS, *level.marks, *level.items, *groups, *present]
        self._known: dict[str, Collection[str]] = {
            "who": ids,
            "whom": [*ids, *groups, *archetypes, *present],
            "place": places,
            "optional_place": places,
            "any_state": states,
            "item": level.items,
            "given": level.items,
            "door": doors,
            "opened": doors,
            "spawn": [*spawnable, *level.items, *archetypes],
            "set": variables,
            "read": [*variables, *(f"*.{name}" for it in characters for name in it.numbers)],
        }

    def fault(self, kind: str, name: str) -> str | None:
        """Why a mention names nothing, if it does not."""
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
            known = [*theirs, *(CONDITIONS if kind == "read" else ())]
            cure = suggestion(word, known, "Declare it in an archetype's `vars`")
            return f"nobody here has a variable called {quoted(word)}. {cure}"
        other, where = ("game", "the level") if owner == "level" else ("level", "game.yaml")
        if f"{other}.{word}" in self._known[kind]:
            cure = f"Did you mean '{other}.{word}'?"
        elif meant := closest(word, theirs):
            cure = f"Did you mean '{owner}.{meant}'?"
        else:
            cure = f"Declare it in {where}, as in vars: {{{word[:40]}: 0}}"
        return f"there is no variable called {quoted(name)}. {cure}"


def check_mentions(
    level: Level, mentions: Sequence[PlacedMention], archetypes: Collection[str]
) -> list[Problem]:
    """Raises BadInput if any names nothing. A place that a host may add later gets a notice."""
    if not mentions:
        return []
    names = LevelNames(level, mentions, archetypes)
    faults = [(it, cause) for it in mentions if (cause := names.fault(it.kind, it.name))]
    if errors := [it.problem(cause) for it, cause in faults if it.kind != "optional_place"]:
        raise refusal(errors)
    return [it.problem(cause) for it, cause in faults]


class Scripts(NamedTuple):
    """A level's triggers, and the items that can turn up in it."""

    mentions: list[PlacedMention]
    spawnable: dict[str, str]  # the archetypes that they spawn: by name, each one's reference


def read_scripts(
    level: Level,
    typed: Sequence[Node],
    hero: Archetype,
    game: Node,
    archetypes: ArchetypeReader,
    of_characters: Iterable[PlacedMention],
) -> Scripts:
    """Raises BadInput. `hero` is the player, and `game` the tree that holds the kinds of item.

    An item is read only once something places it or names it, since one that is never in this
    level may name the doors, marks and variables of another.
    """
    player = cache(lambda: Machine(hero))  # most levels never need it
    new, problems = _read_triggers(level, typed, player)
    scripts, met = Scripts([], {}), list(of_characters)
    unread = {name: kind for name, kind in level.items.items() if kind.if_ or kind.take}
    wanted = {it.item for it in level.having(Item).values()}
    while True:
        scripts.mentions.extend(new)
        for name, place in archetypes.spawned_by(new):
            scripts.spawnable[name] = reference = archetypes.reference(name, place)
            met += mentions_of(archetypes.resolve(reference, enemy=True))
        wanted |= {it.name for it in (*met, *new) if it.kind in ("spawn", "item")}
        new = []
        for name in [name for name in unread if name in wanted]:
            findings = _read_item(name, unread.pop(name), player(), level)
            problems += [problem_at(game, *it) for it in findings.mistakes]
            new += placed(findings.mentions, game)
        if not new:
            break
    if problems:
        raise refusal(problems)
    return scripts


def _read_triggers(
    level: Level, typed: Sequence[Node], player: Callable[[], Machine]
) -> tuple[list[PlacedMention], list[Problem]]:
    """A level's triggers may come from both a map and a file, so they get a tree of their own."""
    triggers = level.having(Trigger)
    tree = nested([TRIGGERS], Items(NOWHERE, tuple(typed[number] for number in triggers)))
    mentions, problems = [], []
    for index, (number, trigger) in enumerate(triggers.items()):
        findings = trigger.script(index).compile(player()).findings
        mentions += placed(findings.mentions, tree)
        problems += [problem_at(tree, *it) for it in findings.mistakes]
        problems += box_faults(trigger.box, typed[number]) if trigger.box else ()
    return mentions, problems


def _read_item(name: str, kind: ItemKind, player: Machine, level: Level) -> Findings:
    """An item that anyone can take may name what only some of them have."""
    script = kind.script(name)
    findings = script.compile(player).findings
    others = level.enemies if findings.mistakes and kind.by == "anyone" else ()
    distinct = {id(it.settings): it.settings for it in others}
    tried = (script.compile(Machine(it)).findings for it in distinct.values())
    return next((it for it in tried if not it.mistakes), findings)
