"""Names for reading a fight. Importing this enters them in the registry."""

from platformer.brain.registry import condition
from platformer.brain.threats import next_hit
from platformer.brain.view import View
from platformer.character.combat import gap_between
from platformer.units import ticks


@condition(
    "in_danger",
    "Any opponent's swing, shot or touch will hit it within 0.4 s, if it keeps its buttons. "
    "It notices late by `behaviour.reaction_time`, and never in the middle of a rehearsed move.",
)
def _in_danger(view: View) -> bool:
    return not view.navigator.committed and view.once_a_tick("next_hit", next_hit) is not None


@condition("can_interrupt", "A swing begun now would stun its target before that one strikes.")
def _can_interrupt(view: View) -> bool:
    them, me, tick = view.awareness.opponent, view.me, view.tick
    if them is None or them.is_steady(tick) or _target_blocks(view):
        return False
    across, upward = gap_between(me.box, them.box)
    for attack in me.attack.moveset.attacks.values():
        settings = attack.settings
        is_in_time = not tick <= them.attack.strike_at <= tick + ticks(settings.windup)
        is_in_reach = settings.kind == "melee" and across < settings.reach and upward < 0
        if is_in_time and is_in_reach and me.attack.is_ready(attack.name, tick):
            return True
    return False


@condition("target_blocks", "Its target would parry a blow from here.")
def _target_blocks(view: View) -> bool:
    them = view.awareness.opponent
    return them is not None and them.blocks(view.body.x - them.body.x, view.tick)


@condition("target_stompable", "Landing on its target would hurt it.")
def _target_stompable(view: View) -> bool:
    them = view.awareness.opponent
    return them is not None and them.defence.stomp > 0


@condition("target_recovering", "Its target has struck and not yet recovered, or is stunned.")
def _target_recovering(view: View) -> bool:
    them, tick = view.awareness.opponent, view.tick
    if them is None:
        return False
    return them.attack.strike_at < tick <= them.attack.recovered_at or tick <= them.stunned_until
