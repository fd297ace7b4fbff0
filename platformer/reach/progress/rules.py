"""A level's triggers and rules, read for what each effect needs and what it changes.

A fact is a variable (`level.wave`, or `*.hits` for a character's), `has key`, `lies key` for one
that has been spawned or dropped, `alive grunt`, `door gate`, or one of the three below.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Final, NamedTuple

from platformer.brain.conditions.syntax import BadCondition, Name, Number, parse, parts_of
from platformer.brain.rules.rule import keys_of
from platformer.brain.rules.verbs import EFFECTS
from platformer.brain.settings.character import CharacterSettings
from platformer.units import Box
from platformer.world.archetype import archetype_name
from platformer.world.level import PLAYER_ID, Level
from platformer.world.things.item import Item, ItemKind
from platformer.world.things.thing import cell_box
from platformer.world.things.trigger import Trigger

MOVES: Final = "moves"  # where the player is, or how they move
WINS: Final = "wins"
HURTS: Final = "hurts"  # the player

_FOLLOWED_EVENTS: Final = ("died", "spawned")
_MOVING_KEYS: Final = {"movement", "body"}


class EffectSource(NamedTuple):
    """Whose rule an effect is."""

    words: str
    box: Box | None = None  # where it is met, if that is known
    things: tuple[int, ...] = ()  # the numbers of those whose touch sets it off
    actor: str = ""  # the id of a character that the level places
    needs: frozenset[str] = frozenset()  # facts
    is_player: bool = True  # `self` is the player
    is_followed: bool = True  # it is set off by a touch or a death, and by facts alone


class LevelEffect(NamedTuple):
    source: EffectSource
    verb: str
    value: Any
    changes: frozenset[str]
    needs: frozenset[str]
    is_followed: bool  # the search sees all that it does


class LevelRules:
    def __init__(self, level: Level) -> None:
        self._level = level
        self.largest_number = 0.0  # that any expression has
        self.landmarks: dict[int, str] = {}  # what a trigger measures a distance to, by its number
        everyone = [it.settings for it in level.spawns]
        made = {name: it for each in everyone for name, it in each.summoned.items()}
        self._variables = {name for it in (*everyone, *made.values()) for name in it.vars}
        self._numbers = {name for it in (*everyone, *made.values()) for name in it.numbers}
        self.effects = [*self._of_triggers(), *self._of_items(), *self._of_phases()]
        for spawn in level.spawns:
            is_player = spawn.id == PLAYER_ID
            box = None if is_player else cell_box(spawn.at)
            source = EffectSource(spawn.id, box, actor=spawn.id, is_player=is_player)
            self.effects += self._of_character(spawn.settings, source)
        for name, settings in made.items():
            needs = frozenset([f"alive {archetype_name(name).lower()}"])
            source = EffectSource(archetype_name(name), needs=needs, is_player=False)
            self.effects += self._of_character(settings, source)

    def leading_to(self, facts: Iterable[str]) -> tuple[list[LevelEffect], set[str]]:
        """The effects that bear on some facts, however indirectly, and all that those need."""
        wanted, found, left = set(facts), list[LevelEffect](), self.effects
        while more := [it for it in left if not wanted.isdisjoint(it.changes)]:
            left = [it for it in left if wanted.isdisjoint(it.changes)]
            found += more
            wanted.update(*(it.needs for it in more))
        return found, wanted

    def _of_triggers(self) -> Iterator[LevelEffect]:
        for index, (number, trigger) in enumerate(self._level.having(Trigger).items()):
            needs, others = self._read(trigger.when)
            for name in others:
                if name.name == "distance_to" and name.arguments and not trigger.box:
                    self.landmarks[number] = name.arguments[0]
            words = trigger.script(index).label
            source = EffectSource(
                words, trigger.box, (number,), needs=needs, is_followed=not others
            )
            yield from self._listed(trigger.do, source)

    def _of_items(self) -> Iterator[LevelEffect]:
        items = self._level.having(Item)
        kinds = {it.item: ItemKind() for it in items.values()} | self._level.items
        for name, kind in kinds.items():
            needs, others = self._read(kind.if_)
            placed = tuple(number for number, it in items.items() if it.item == name)
            needs |= {f"lies {name}"}
            source = EffectSource(f"the {name}", things=placed, needs=needs, is_followed=not others)
            yield from self._listed(kind.take, source)
            changes = frozenset([f"has {name}"])
            yield LevelEffect(source, "take", name, changes, source.needs, source.is_followed)

    def _of_phases(self) -> Iterator[LevelEffect]:
        for name, phase in self._level.player.settings.phases.items():
            if not _MOVING_KEYS.isdisjoint(phase.set):
                needs, others = self._read(phase.when)
                source = EffectSource(f"the player's phase {name}")
                yield LevelEffect(source, "set", phase.set, frozenset([MOVES]), needs, not others)

    def _of_character(
        self, settings: CharacterSettings, source: EffectSource
    ) -> Iterator[LevelEffect]:
        unfollowed = source._replace(is_followed=False)
        for event, written in settings.on.items():
            yield from self._listed(written, source if event in _FOLLOWED_EVENTS else unfollowed)
        books = [it.on for it in settings.states.values()]
        books += [it.on for it in settings.phases.values()]
        for book in (*books, *(on for _, on in settings.rules_of_attacks())):
            for written in book.values():
                yield from self._listed(written, unfollowed)
        for state in settings.states.values():
            yield from self._listed(state.do, unfollowed)

    def _listed(self, written: Any, source: EffectSource) -> Iterator[LevelEffect]:
        for item in written if isinstance(written, list | tuple) else [written]:
            keys = keys_of(item)
            for verb in [it for it in keys if it in EFFECTS][:1]:
                value, to = keys[verb], keys.get("to", "self")
                texts = [
                    keys.get("if"),
                    keys.get("count"),
                    *(value.values() if verb == "let" else ()),
                ]
                read = [self._read(text) for text in texts if isinstance(text, str)]
                needs = source.needs.union(*(facts for facts, _ in read))
                is_followed = source.is_followed and not any(others for _, others in read)
                is_followed &= verb != "push" and not keys.get("for")
                on_player = source.is_player if to == "self" else self._may_be_player(to)
                changes = frozenset(self._changes(verb, value, keys, on_player))
                yield LevelEffect(source, verb, value, changes, needs, is_followed)

    def _may_be_player(self, whom: Any) -> bool:
        return not isinstance(whom, str) or whom.lower() in (PLAYER_ID, "target", "other", "owner")

    def _changes(
        self, verb: str, value: Any, keys: Mapping[str, Any], on_player: bool
    ) -> list[str]:
        to = keys.get("to")
        match verb:
            case "open" | "shut":
                return [f"door {value}"]
            case "win" | "exit":
                return [WINS]
            case "let":
                return [_variable(name) for name in value]
            case "give":
                return [f"has {value}"]
            case "drop":
                return [f"lies {value}"]
            case "spawn":
                names = archetype_name(value), keys.get("group", "")
                return [f"lies {value}", *(f"alive {name.lower()}" for name in names)]
            case "teleport" | "push" if on_player:
                return [MOVES]
            case "apply" if on_player and not _MOVING_KEYS.isdisjoint(value):
                return [MOVES]
            case "damage" if on_player:
                return [HURTS]
            case "damage" | "remove" if isinstance(to, str):
                return [f"alive {to.lower()}"]
        return [] if EFFECTS[verb].built_in else [MOVES]

    def _read(self, text: str) -> tuple[frozenset[str], list[Name]]:
        """The facts that an expression reads, and its other names, such as `time` or `chance`."""
        facts, others = set(), []
        with suppress(BadCondition):  # as an empty text is
            for part in parts_of(parse(text)):
                if isinstance(part, Number):
                    self.largest_number = max(self.largest_number, abs(part.value))
                elif not isinstance(part, Name):
                    continue
                elif (word := part.name.rpartition(".")[2]) == "has" and part.arguments:
                    facts.add(f"has {part.arguments[0]}")
                elif word == "alive" and part.arguments:
                    facts.add(f"alive {part.arguments[0].lower()}")
                elif not _variable(part.name).startswith("*") or word in self._variables:
                    facts.add(_variable(part.name))
                elif word not in (*self._numbers, "won"):
                    others.append(part)
        return frozenset(facts), others


def _variable(name: str) -> str:
    owner, _, word = name.rpartition(".")
    return f"{owner.lower() if owner.lower() in ('level', 'game') else '*'}.{word}"
