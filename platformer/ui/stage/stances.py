"""Which frame of which animation a character shows, and the motion that its gait adds."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.character.body import DASHING, LADDER, WALL
from platformer.character.buttons import LEFT, RIGHT
from platformer.look.names import to_key
from platformer.look.skins import IDLE
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.ui.stage.effects import Effects
from platformer.ui.stage.figure import Figure, Stance
from platformer.units import TICK, TICKS_PER_SECOND, clamp
from platformer.world.frame import ActorFrame

SWING_TICKS: Final = 10
_SQUASH_TICKS: Final = 10
_FLIP_TICKS: Final = 20
_TOPPLE_TICKS: Final = 14
_FADE_TICKS: Final = 20
_STRIDE: Final = 1.7  # body heights covered by one cycle of walking
_RUNGS: Final = 1.2  # tiles covered by one cycle of climbing
_CORPSE: Final[Colour] = (150, 150, 170, 255)
_STRETCHES: Final = {  # how much taller each event makes it, for a moment
    "landed": -0.22,
    "stomped": -0.4,
    "jumped": 0.2,
    "wall_jumped": 0.2,
    "bounced": 0.35,
}
_ANY_ATTACK: Final = "attack"  # the animation of an attack that has none by its own name


def cue_of(figure: Figure, actor: ActorFrame) -> str:
    return "sleep" if actor.asleep else figure.state(actor.state).cue or "none"


def stance_of(figure: Figure, actor: ActorFrame, tick: float, effects: Effects) -> Stance:
    cue = cue_of(figure, actor)
    name = next(n for n in _wanted(figure, actor, cue, tick, effects) if n in figure.reels)
    stance = Stance(_frame(figure, name, actor, tick, effects), figure.tint)
    if actor.health <= 0:
        _lay_out(figure, stance, actor, name, tick, effects)
    elif figure.skin.gait != "none" and name != cue:
        _add_gait(figure, stance, actor, tick)
        _add_moves(stance, actor, tick, effects)
        if not _is_attack(name, actor):
            _add_fighting(stance, actor, tick, effects)
    return stance


def _is_attack(animation: str, actor: ActorFrame) -> bool:
    return bool(actor.phase) and animation in (to_key(actor.attack_name or ""), _ANY_ATTACK)


def _wanted(
    figure: Figure, actor: ActorFrame, cue: str, tick: float, effects: Effects
) -> Iterator[str]:
    """The names of the animations that would do, the best first."""
    if actor.phase:
        yield to_key(actor.attack_name or _ANY_ATTACK)
    if actor.state and actor.state != IDLE:  # that one is the last resort, even of an idler
        yield to_key(actor.state)
    if actor.phase:
        yield _ANY_ATTACK
    if actor.health <= 0:
        yield "death"
    if actor.health <= 0 or actor.stunned:
        yield from ("hitstun", "fall")
    else:
        yield cue
        yield from _moves(figure, actor, tick, effects)
    yield IDLE


def _moves(figure: Figure, actor: ActorFrame, tick: float, effects: Effects) -> tuple[str, ...]:
    movement = figure.settings.movement
    if actor.mode == LADDER:
        return ("climb",)
    if actor.mode == DASHING:
        return "dash", "run", "walk"
    if actor.mode == WALL:
        return "wall", "fall", "jump"
    if movement.flying:
        return ("fly", "walk") if abs(actor.vx) + abs(actor.vy) > 0.3 else ("fly",)
    if not actor.grounded and actor.vy > 0:
        ages = {
            j: effects.since(actor.id, f"{j}ed", tick) for j in ("jump", "air_jump", "wall_jump")
        }
        return min(ages, key=ages.__getitem__), "jump"
    if not actor.grounded:
        return "fall", "jump"
    if not _is_walking(actor):
        return ()
    return ("run", "walk") if abs(actor.vx) > movement.walk_speed * 1.1 else ("walk",)


def _is_walking(actor: ActorFrame) -> bool:
    """Rather than being carried."""
    return actor.grounded and abs(actor.vx) >= 0.3 and bool(actor.buttons & (LEFT | RIGHT))


def _frame(figure: Figure, name: str, actor: ActorFrame, tick: float, effects: Effects) -> int:
    reel = figure.reels[name]
    seconds = effects.playing(actor.id, name, tick) * TICK
    if _is_attack(name, actor):
        return (reel.winding_up if actor.phase == "windup" else reel.recovering)(actor.progress)
    on_ladder = actor.mode == LADDER
    if on_ladder and name == "climb" and (reel.paced or not (actor.vx or actor.vy)):
        return reel.part_way((actor.x + actor.y) / _RUNGS % 1)
    return reel.part_way(_strides(figure, actor) % 1) if reel.paced else reel.after(seconds)


def _strides(figure: Figure, actor: ActorFrame) -> float:
    return actor.x * actor.facing / (_STRIDE * max(figure.height, 1))


def _fading(age: float, span: float) -> float:
    """From 1 down to 0 over `span` ticks."""
    return max(0, 1 - age / span)


def _add_gait(figure: Figure, stance: Stance, actor: ActorFrame, tick: float) -> None:
    gait = figure.skin.gait
    if gait == "spin":
        stance.lean = -tick * 9
    elif gait == "hover":
        stance.up = 0.06 * math.sin(tick * 0.13)
        stance.stretch = 1 + 0.035 * math.sin(tick * 1.1)
        stance.lean = -clamp(abs(actor.vx) * 2.5, 0, 16)
    elif actor.grounded and not _is_walking(actor):
        stance.stretch = 1 + 0.016 * math.sin(tick * 0.07 + actor.x)
    elif actor.grounded and gait == "bounce":
        stance.stretch = 1 + 0.07 * math.sin(_strides(figure, actor) * 2 * math.tau)


def _add_moves(stance: Stance, actor: ActorFrame, tick: float, effects: Effects) -> None:
    for event, change in _STRETCHES.items():
        stance.stretch *= 1 + change * _fading(effects.since(actor.id, event, tick), _SQUASH_TICKS)
    if actor.mode == DASHING:
        stance.lean -= 20
        stance.stretch *= 0.86
    elif actor.mode == WALL:
        stance.lean += 10
    elif not actor.grounded and not actor.phase and actor.mode != LADDER:
        stance.lean += 360 * _fading(effects.since(actor.id, "air_jumped", tick), _FLIP_TICKS) ** 2


def _add_fighting(stance: Stance, actor: ActorFrame, tick: float, effects: Effects) -> None:
    if actor.stunned:
        stance.lean = 22
    elif actor.phase == "windup":
        stance.lean += 16 * actor.progress
        stance.stretch *= 1 - 0.1 * actor.progress
        stance.forward -= 0.1 * actor.progress
    elif lunge := _fading(effects.since(actor.id, "swung", tick), SWING_TICKS * 1.5):
        stance.lean -= 18 * lunge
        stance.forward += 0.25 * lunge


def _lay_out(
    figure: Figure, stance: Stance, actor: ActorFrame, name: str, tick: float, effects: Effects
) -> None:
    """A corpse fades. With no animation of its death it also greys, and falls or is flattened."""
    age = effects.since(actor.id, "died", tick)
    stays = (figure.settings.behaviour.corpse_time if actor.state else 1) * TICKS_PER_SECOND
    opacity = clamp((stays - age) / _FADE_TICKS, 0, 1) if age < math.inf else 0.6
    stance.tint = style.faded(stance.tint, opacity)
    if name in ("death", to_key(actor.state or "")):
        return
    stance.tint = style.tinted(stance.tint, _CORPSE)
    stance.frame = figure.reels[name].frames[-1]
    toppled = 1 - _fading(age, _TOPPLE_TICKS)
    if effects.since(actor.id, "stomped", tick) == age < math.inf:
        stance.stretch = 0.55
    elif figure.skin.gait == "stride":  # it falls on its back, where a creature turns over
        stance.lean, stance.up = 90 * toppled, (figure.width * 0.4 - figure.height / 2) * toppled
    else:
        stance.lean = 180 * toppled
