"""A level's triggers and items: their mistakes, and all that they name."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from platformer.brain.machine import Machine
from platformer.brain.scope import Findings
from platformer.content.characters.archetypes import Archetypes
from platformer.content.characters.minds import located
from platformer.content.documents.convert import refusal
from platformer.content.documents.tree import Items, Node, nearest, nested
from platformer.content.folders import is_yaml
from platformer.content.levels.mentions import Written
from platformer.content.levels.wiring import box_faults
from platformer.world.archetype import Archetype
from platformer.world.level import Level
from platformer.world.things.item import Item
from platformer.world.things.script import TRIGGERS, WrittenRule
from platformer.world.things.trigger import Trigger


class Scripts(NamedTuple):
    written: list[Written]  # of the triggers, and of the items that can turn up in the level
    spawnable: dict[str, str]  # the archetypes that they spawn: by name, each one's reference


def read_scripts(
    level: Level,
    typed: Sequence[Node],
    hero: Archetype,
    game: Node,
    archetypes: Archetypes,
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


def _spawned(written: Sequence[Written], archetypes: Archetypes) -> Iterator[tuple[str, str]]:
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
