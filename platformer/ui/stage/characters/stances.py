"""Which frame of which animation a character shows, and the motion that its gait adds."""

import math
from collections.abc import Mapping
from typing import Final

from platformer.character.body import DASHING, LADDER, WALL, Hold
from platformer.character.buttons import LEFT, RIGHT
from platformer.look.names import to_key
from platformer.look.skins import ANY_ATTACK
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.ui.stage.characters.figure import Figure, Stance
from platformer.ui.stage.characters.history import ActorHistory
from platformer.units import TICK, TICKS_PER_SECOND, clamp
from platformer.world.frame import ActorFrame

SWING_TICKS: Final = 10
_SQUASH_TICKS: Final = 10
_FLIP_TICKS: Final = 20
_TOPPLE_TICKS: Final = 14
_FADE_TICKS: Final = 20
_RUNGS: Final = 1.2  # tiles covered by one cycle of climbing
_CORPSE: Final[Colour] = (150, 150, 170, 255)
_STRETCHES: Final = {  # how much taller each event makes it, for a moment
    "landed": -0.22,
    "stomped": -0.4,
    "jumped": 0.2,
    "wall_jumped": 0.2,
    "bounced": 0.35,
}
_JUMPS: Final = {"jumped": "jump", "air_jumped": "air_jump", "wall_jumped": "wall_jump"}


def cue_of(figure: Figure, actor: ActorFrame) -> str:
    return "sleep" if actor.asleep else figure.cue(actor.state)


def stance_of(figure: Figure, actor: ActorFrame, history: ActorHistory) -> Stance:
    cue = cue_of(figure, actor)
    # A body that moves with no button held is being carried, and should not seem to walk.
    walking = actor.grounded and abs(actor.vx) >= 0.3 and actor.buttons & (LEFT | RIGHT) != 0
    if actor.health <= 0:
        moves: tuple[str, ...] = "death", "hitstun", "fall"
    elif actor.stunned:
        moves = "hitstun", "fall"
    else:
        moves = (cue, *_moves(figure, actor, walking, history))
    attack = (actor.attack_name or ANY_ATTACK) if actor.attack_phase else None
    name = figure.animation(attack, actor.state, moves)
    shows_attack = attack is not None and name in (ANY_ATTACK, to_key(attack))
    stance = Stance(_frame(figure, name, shows_attack, actor, history), figure.tint)
    if actor.health <= 0:
        _lay_out(figure, stance, actor, name, history)
    elif figure.gait != "none" and name != cue:
        _add_gait(figure, stance, actor, walking, history.tick)
        _add_moves(stance, actor, history.recent)
        if not shows_attack:
            _add_fighting(stance, actor, history.recent)
    return stance


def crawling_stance(figure: Figure, actor: ActorFrame, hold: Hold, history: ActorHistory) -> Stance:
    """A walker's stance, turned so that its feet are on the surface. It faces `hold.way`."""
    (nx, ny, way), body = hold, figure.settings.body
    along = actor._replace(x=actor.x * ny - actor.y * nx, vx=actor.vx * ny - actor.vy * nx)
    stance = stance_of(figure, along._replace(facing=way, grounded=True), history)
    angle = history.tilt(math.degrees(math.atan2(-nx, ny)))
    nx, ny = -math.sin(math.radians(angle)), math.cos(math.radians(angle))
    # The box stays upright, so its middle is further from a wall than from a floor.
    sunk = (abs(nx) * body.width + abs(ny) * body.height - figure.height) / 2
    stance.lean += angle * way
    stance.forward -= nx * sunk * way
    stance.up += (body.height - figure.height) / 2 - ny * sunk
    return stance


def _moves(
    figure: Figure, actor: ActorFrame, walking: bool, history: ActorHistory
) -> tuple[str, ...]:
    """The names of the animations that would do, the best first."""
    if actor.mode == LADDER:
        return ("climb",)
    if actor.mode == DASHING:
        return "dash", "run", "walk"
    if actor.mode == WALL:
        return "wall", "fall", "jump"
    if figure.flies:
        return ("fly", "walk") if abs(actor.vx) + abs(actor.vy) > 0.3 else ("fly",)
    if not actor.grounded and actor.vy > 0:
        return _JUMPS[min(_JUMPS, key=history.since)], "jump"
    if not actor.grounded:
        return "fall", "jump"
    if not walking:
        return ()
    return ("run", "walk") if abs(actor.vx) > figure.runs_above else ("walk",)


def _frame(
    figure: Figure, name: str, shows_attack: bool, actor: ActorFrame, history: ActorHistory
) -> int:
    flipbook = figure.flipbooks[name]
    seconds = history.playing(name) * TICK
    if shows_attack:
        part = flipbook.winding_up if actor.attack_phase == "windup" else flipbook.recovering
        return part(actor.progress)
    if actor.mode == LADDER and name == "climb" and (flipbook.paced or not (actor.vx or actor.vy)):
        return flipbook.part_way((actor.x + actor.y) / _RUNGS % 1)
    return (
        flipbook.part_way(_strides(figure, actor) % 1)
        if flipbook.paced
        else flipbook.after(seconds)
    )


def _strides(figure: Figure, actor: ActorFrame) -> float:
    return actor.x * actor.facing / figure.stride


def fading(age: float, span: float) -> float:
    """From 1 down to 0 over `span` ticks."""
    return max(0, 1 - age / span)


def _add_gait(
    figure: Figure, stance: Stance, actor: ActorFrame, walking: bool, tick: float
) -> None:
    gait = figure.gait
    if gait == "spin":
        stance.lean = -tick * 9
    elif gait == "hover":
        stance.up = 0.06 * math.sin(tick * 0.13)
        stance.stretch = 1 + 0.035 * math.sin(tick * 1.1)
        stance.lean = -clamp(abs(actor.vx) * 2.5, 0, 16)
    elif actor.grounded and not walking:
        stance.stretch = 1 + 0.016 * math.sin(tick * 0.07 + actor.x)
    elif actor.grounded and gait == "bounce":
        stance.stretch = 1 + 0.07 * math.sin(_strides(figure, actor) * 2 * math.tau)


def _add_moves(stance: Stance, actor: ActorFrame, ages: Mapping[str, float]) -> None:
    for event, age in ages.items():
        if age < _SQUASH_TICKS and event in _STRETCHES:
            stance.stretch *= 1 + _STRETCHES[event] * fading(age, _SQUASH_TICKS)
    if actor.mode == DASHING:
        stance.lean -= 20
        stance.stretch *= 0.86
    elif actor.mode == WALL:
        stance.lean += 10
    elif "air_jumped" in ages and not (
        actor.grounded or actor.attack_phase or actor.mode == LADDER
    ):
        stance.lean += 360 * fading(ages["air_jumped"], _FLIP_TICKS) ** 2


def _add_fighting(stance: Stance, actor: ActorFrame, ages: Mapping[str, float]) -> None:
    if actor.stunned:
        stance.lean = 22
    elif actor.attack_phase == "windup":
        stance.lean += 16 * actor.progress
        stance.stretch *= 1 - 0.1 * actor.progress
        stance.forward -= 0.1 * actor.progress
    elif "swung" in ages:
        lunge = fading(ages["swung"], SWING_TICKS * 1.5)
        stance.lean -= 18 * lunge
        stance.forward += 0.25 * lunge


def _lay_out(
    figure: Figure, stance: Stance, actor: ActorFrame, name: str, history: ActorHistory
) -> None:
    """A corpse fades. With no animation of its death it also greys, and falls or is flattened."""
    age = history.since("died")
    stays = (figure.settings.behaviour.corpse_time if actor.state else 1) * TICKS_PER_SECOND
    opacity = clamp((stays - age) / _FADE_TICKS, 0, 1) if age < math.inf else 0.6
    stance.tint = style.faded(stance.tint, opacity)
    if name in ("death", to_key(actor.state or "")):
        return
    stance.tint = style.tinted(stance.tint, _CORPSE)
    stance.frame = figure.flipbooks[name].frames[-1]
    toppled = 1 - fading(age, _TOPPLE_TICKS)
    if history.since("stomped") == age < math.inf:
        stance.stretch = 0.55
    elif figure.gait == "stride":  # it falls on its back, where a creature turns over
        stance.lean, stance.up = 90 * toppled, (figure.width * 0.4 - figure.height / 2) * toppled
    else:
        stance.lean = 180 * toppled
