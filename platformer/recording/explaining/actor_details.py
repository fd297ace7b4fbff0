"""Everything about one actor on one tick, in plain words: for `explain` and the inspector."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

from platformer.brain.conditions.terms import spelt
from platformer.character.buttons import ATTACKS, BUTTONS, Buttons
from platformer.character.settings import AttackSettings
from platformer.reasons import describe
from platformer.recording.explaining.event_log import one_line, place
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame, Mind
from platformer.world.level import PLAYER_ID, Level
from platformer.world.watching.lookup import settings_of, spawn_of


class Detail(NamedTuple):
    topic: str  # empty if it continues the topic of the previous detail
    text: str


def kind_of(actor: ActorFrame, level: Level) -> str:
    """Such as "grunt, reactive". Its `name` stands in for its archetype's, if it has one."""
    name = PureWindowsPath(spawn_of(level, actor).archetype).stem  # split at either slash
    name = one_line(settings_of(level, actor).name) or name
    navigator = "" if actor.id == PLAYER_ID else settings_of(level, actor).navigator
    return ", ".join(part for part in (name, navigator) if part and part != actor.id)


def button_names(buttons: Buttons, settings: Archetype) -> str:
    """An attack's button goes by the attack's name as well, if it has one."""
    attacks = dict(zip(ATTACKS, settings.attacks, strict=False))
    return (
        ", ".join(
            f"{button.name} ({attacks[button.bit]})" if button.bit in attacks else button.name
            for button in BUTTONS
            if buttons & button.bit
        )
        or "none"
    )


def details(actor: ActorFrame, frame: Frame, level: Level) -> Iterator[Detail]:
    """The most useful details come first, since the inspector may have no room for the last."""
    settings, mind = settings_of(level, actor), actor.mind
    target = frame.actor(actor.target)
    if mind:
        yield from _decisions(mind)
    if actor.vars:
        yield Detail("vars", _variables(actor.vars))
    if frame.vars and actor.id == PLAYER_ID:
        yield Detail("" if actor.vars else "vars", _variables(frame.vars))
    if actor.id == PLAYER_ID:
        yield from _listed("triggers", (why.removeprefix("trigger ") for _, why in frame.unmet))
    if actor.items:
        yield Detail("carries", ", ".join(f"{count} {name}" for name, count in actor.items))
    yield from _listed("applied", (it.replace('"', "")[1:-1] for it in actor.applied))
    if actor.phases:
        yield Detail("phase", ", ".join(actor.phases))
    if mind:
        yield from _senses(mind)
    if actor.attack_phase:
        name = f"{actor.attack_name}, " if settings.attacks else ""
        yield Detail("attack", f"{name}{actor.attack_phase}, {actor.progress:.0%} through")
    elif target and mind and mind.goal and actor.wary:
        yield from _listed("attack", _out_of_reach(actor, settings, target, level))
    if mind:
        yield from _plans(mind)
    yield Detail("body", _body(actor))
    conditions = ", stunned" * actor.stunned + ", invulnerable" * actor.invulnerable
    yield Detail("health", f"{actor.health} of {settings.health}{conditions}")
    believed = f", last known at {place(mind.target_at)}" if mind and mind.target_at else ""
    after = f"; its target is {actor.target}{believed}" if actor.target else ""
    yield Detail("team", f"{actor.team}{after}")


def _listed(topic: str, texts: Iterator[str]) -> Iterator[Detail]:
    return (Detail("" if index else topic, text) for index, text in enumerate(texts))


def _decisions(mind: Mind) -> Iterator[Detail]:
    yield Detail("why", describe(mind.reason))
    if mind.cause:
        yield Detail("entered", mind.cause)
    yield from _listed("exits", (f"{closed.to}: {closed.why}" for closed in mind.exits))


def _variables(values: tuple[tuple[str, float], ...]) -> str:
    return ", ".join(f"{name} = {spelt(value)}" for name, value in values)


def _senses(mind: Mind) -> Iterator[Detail]:
    yield Detail("sight", describe(mind.sight))
    if mind.hearing:
        yield Detail("hearing", describe(mind.hearing))
    yield from _listed("sensors", map(describe, dict.fromkeys(mind.readings)))


def _plans(mind: Mind) -> Iterator[Detail]:
    if mind.goal:
        route = f", by a route of {len(mind.route)} points" if mind.route else ""
        yield Detail("goal", f"{place(mind.goal)}{route}")
    if mind.moves:
        moves = (f"{move.replace('_', ' ')} at {place((x, y))}" for move, x, y in mind.moves)
        yield Detail("moves", ", ".join(moves))
    if mind.arcs:
        outcomes = Counter(arc.cause or "works" for arc in mind.arcs)
        listed = ", ".join(f"{cause} ({count})" for cause, count in outcomes.items())
        yield Detail("rehearsed", listed)


def _out_of_reach(
    actor: ActorFrame, settings: Archetype, target: ActorFrame, level: Level
) -> Iterator[str]:
    """For each attack that cannot reach the target from here, why not."""
    own, other = settings.body, settings_of(level, target).body
    who = "the player" if target.id == PLAYER_ID else target.id
    gap, up = abs(target.x - actor.x) - (own.width + other.width) / 2, target.y - actor.y

    def obstacle(key: str, attack: AttackSettings) -> str:
        if attack.kind == "blast" and gap + own.width / 2 > attack.reach:
            return f"{gap + own.width / 2:.1f} from its middle, {key}.reach is {attack.reach:g}"
        if attack.kind == "ranged" and 0 < attack.range < min(gap + own.width / 2, attack.reach):
            return f"{gap + own.width / 2:.1f} from its middle, {key}.range is {attack.range:g}"
        if gap > attack.reach:
            return f"{gap:.1f} away, {key}.reach is {attack.reach:g}"
        if max(gap, 0) < attack.min_reach:
            return f"{max(gap, 0):.1f} away, {key}.min_reach is {attack.min_reach:g}"
        if attack.kind == "melee" and not -other.height < up < own.height:
            return f"{abs(up):.1f} {'above' if up > 0 else 'below'} its feet"
        return ""

    for name, attack in settings.named_attacks().items():
        key = f"attacks.{name}" if settings.attacks else "attack"
        if attack.kind != "contact" and attack.weight and (why := obstacle(key, attack)):
            yield f"not yet: {who} is {why}"


def _body(actor: ActorFrame) -> str:
    side = "right" if actor.facing > 0 else "left"
    moving = f"moving ({actor.vx:.1f}, {actor.vy:.1f})" if actor.vx or actor.vy else "still"
    footing = "grounded" if actor.grounded else "airborne"
    mode = footing if actor.mode in ("", "ground", "air") else f"mode {actor.mode}"
    return f"at ({actor.x:.2f}, {actor.y:.2f}), {mode}, facing {side}, {moving}"
