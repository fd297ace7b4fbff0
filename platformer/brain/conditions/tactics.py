"""Names for reading a fight. Importing this enters them in the registry."""

from platformer.brain.conditions.registry import condition
from platformer.brain.conditions.threats import next_hit, would_reach
from platformer.brain.view import View
from platformer.physics.geometry import gap_between
from platformer.sensors.target import Windup
from platformer.units import ticks


@condition(
    "in_danger",
    "Any opponent's attack will hit it within 0.4 s (a blast, 0.9), if it keeps its buttons. "
    "It notices late by `behaviour.reaction_time`, and never in the middle of a rehearsed move.",
    words="it is in danger",
    otherwise="nothing is about to hit it",
)
def _in_danger(view: View) -> bool:
    return not view.navigator.committed and view.once_a_tick("next_hit", next_hit) is not None


def _why_not_threatened(view: View) -> str:
    them = view.awareness.opponent
    if them is not None and them.attack.pressed_at < view.tick <= them.attack.strike_at:
        windup = Windup(them.attack.current.settings, them.body.facing, them.attack.aim)
        if would_reach(view, windup, them.box):
            seconds = view.settings.behaviour.reaction_time
            return f"it has not noticed the wind-up yet: behaviour.reaction_time is {seconds:g}"
    return "no blow is coming"


@condition(
    "threatened",
    "Its target winds up an attack that would reach it. It sees that late, by "
    "`behaviour.reaction_time`.",
    words="it is threatened",
    otherwise=_why_not_threatened,
)
def _threatened(view: View) -> bool:
    seen = view.target
    return seen is not None and seen.windup is not None and would_reach(view, seen.windup, seen.box)


@condition(
    "can_interrupt",
    "A swing begun now would stun its target before that one strikes.",
    words="it can strike first",
    otherwise="it cannot strike first",
)
def _can_interrupt(view: View) -> bool:
    them, me, tick = view.awareness.opponent, view.me, view.tick
    if them is None or them.is_steady(tick) or them.defence.invulnerable or _target_blocks(view):
        return False
    across, upward = gap_between(me.box, them.box)
    for attack in me.attack.moveset.attacks.values():
        settings = attack.settings
        is_in_time = not tick <= them.attack.strike_at <= tick + ticks(settings.windup)
        is_in_reach = settings.kind == "melee" and across < settings.reach and upward < 0
        if is_in_time and is_in_reach and me.attack.is_ready(attack.name, tick):
            return True
    return False


@condition(
    "target_blocks",
    "Its target would parry a blow from here.",
    words="its target blocks",
    otherwise="its target does not block",
)
def _target_blocks(view: View) -> bool:
    them = view.awareness.opponent
    return them is not None and them.blocks(view.body.x - them.body.x, view.tick)


@condition(
    "target_immune",
    "No blow can hurt its target: that is invulnerable, or blocks all round and never winds up.",
    words="its target cannot be hurt",
    otherwise="its target can be hurt",
    reserved=False,
)
def _target_immune(view: View) -> bool:
    them = view.awareness.opponent
    if them is None:
        return False
    attacks = them.attack.moveset.attacks.values()
    never_opens = them.defence.block == "all" and all(
        it.settings.kind == "contact" for it in attacks
    )
    return them.defence.invulnerable or (never_opens and not them.defence.stomp)


@condition(
    "target_stompable",
    "Landing on its target would hurt it.",
    words="its target can be stomped",
    otherwise="its target cannot be stomped",
)
def _target_stompable(view: View) -> bool:
    them = view.awareness.opponent
    return them is not None and them.defence.stomp > 0 and not them.defence.invulnerable


@condition(
    "target_recovering",
    "Its target has struck and not yet recovered, or is stunned.",
    words="its target is recovering",
    otherwise="its target is not recovering",
)
def _target_recovering(view: View) -> bool:
    them, tick = view.awareness.opponent, view.tick
    if them is None:
        return False
    return them.attack.strike_at < tick <= them.attack.recovered_at or tick <= them.stunned_until
