"""Everything about one actor on one tick, in plain words: for `explain` and the inspector."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Final, NamedTuple

from platformer.character.buttons import BUTTONS, Buttons
from platformer.reasons import describe
from platformer.recording.event_log import place
from platformer.world.frame import ActorFrame, Frame, Mind
from platformer.world.level import PLAYER_ID, Level, Spawn

BUTTON_NAMES: Final = {button.bit: button.name for button in BUTTONS}


class Detail(NamedTuple):
    topic: str
    text: str


def kind_of(spawn: Spawn) -> str:
    """Such as "grunt, reactive"."""
    name = PureWindowsPath(spawn.archetype).stem  # which splits at either kind of slash
    navigator = "" if spawn.id == PLAYER_ID else spawn.settings.navigator
    return ", ".join(part for part in (name, navigator) if part and part != spawn.id)


def button_names(buttons: Buttons) -> str:
    return ", ".join(name for bit, name in BUTTON_NAMES.items() if buttons & bit) or "none"


def details(actor: ActorFrame, spawn: Spawn, frame: Frame, level: Level) -> list[Detail]:
    found = list(_thoughts(actor.mind)) if actor.mind else []
    if attack := _attack(actor, spawn, frame.actors[0], level.player):
        found.append(Detail("attack", attack))
    return [*found, Detail("body", _body(actor)), Detail("health", _health(actor, spawn))]


def _thoughts(mind: Mind) -> Iterator[Detail]:
    yield Detail("why", describe(mind.reason))
    yield Detail("sight", describe(mind.sight))
    for index, reading in enumerate(dict.fromkeys(mind.readings)):
        yield Detail("" if index else "sensors", describe(reading))
    if mind.goal:
        route = f", by a route of {len(mind.route)} points" if mind.route else ""
        yield Detail("goal", f"{place(mind.goal)}{route}")
    if mind.arcs:
        outcomes = Counter(arc.cause or "works" for arc in mind.arcs)
        listed = ", ".join(f"{cause} ({count})" for cause, count in outcomes.items())
        yield Detail("rehearsed", listed)


def _attack(actor: ActorFrame, spawn: Spawn, player: ActorFrame, hero: Spawn) -> str:
    """How far its attack has got or, for a chaser, why the player is out of its reach."""
    attack, own, other = spawn.settings.attack, spawn.settings.body, hero.settings.body
    if actor.phase:
        return f"{actor.phase}, {actor.progress:.0%} through"
    if actor.state != "chase" or attack.kind == "contact":
        return ""
    gap, up = abs(player.x - actor.x) - (own.width + other.width) / 2, player.y - actor.y
    if gap > attack.reach:
        return f"not yet: the player is {gap:.1f} away, attack.reach is {attack.reach:g}"
    if attack.kind == "melee" and not -other.height < up < own.height:
        return f"not yet: the player is {abs(up):.1f} {'above' if up > 0 else 'below'} its feet"
    return ""


def _body(actor: ActorFrame) -> str:
    side = "right" if actor.facing > 0 else "left"
    moving = f"moving ({actor.vx:.1f}, {actor.vy:.1f})" if actor.vx or actor.vy else "still"
    footing = "grounded" if actor.grounded else "airborne"
    return f"at ({actor.x:.2f}, {actor.y:.2f}), {footing}, facing {side}, {moving}"


def _health(actor: ActorFrame, spawn: Spawn) -> str:
    conditions = ", stunned" * actor.stunned + ", invulnerable" * actor.invulnerable
    return f"{actor.health} of {spawn.settings.health}{conditions}"
