"""What a designer can say about a body: how it moves, how it hurts and how it is hurt."""

from typing import Any, Literal

from pydantic import model_validator

from platformer.settings import Rules, Settings, number, option, seconds


class BodySettings(Settings):
    width: float = number(0.75, "tiles", "Width of the box.", limits=(0.1, 16), slider=(0.3, 4))
    height: float = number(1.5, "tiles", "Height of the box.", limits=(0.1, 16), slider=(0.3, 4))


class WallJumpSettings(Settings):
    height: float = number(
        0, "tiles", "How far a jump off a wall rises. 0 is off.", limits=(0, 200), slider=(0, 8)
    )
    push: float = number(
        8, "tiles/s", "How fast it leaves the wall.", limits=(0, 1000), slider=(0, 20)
    )


class DashSettings(Settings):
    distance: float = number(
        0, "tiles", "How far a dash goes. 0 is off.", limits=(0, 200), slider=(0, 12)
    )
    time: float = seconds(0.15, "How long it takes.", slider=0.6)
    cooldown: float = seconds(0.4, "From its end to the next press that counts.", slider=2)


class MovementSettings(Settings):
    walk_speed: float = number(
        2.5, "tiles/s", "Top speed with Walk held.", limits=(0, 1000), slider=(0, 10)
    )
    run_speed: float = number(8, "tiles/s", "Top speed.", limits=(0, 1000), slider=(0, 20))
    acceleration: float = number(
        60, "tiles/s²", "On the ground, braking too.", limits=(0.01, 1e6), slider=(2, 150)
    )
    air_acceleration: float = number(
        40, "tiles/s²", "In the air, braking too.", limits=(0, 1e6), slider=(0, 150)
    )
    jump_height: float = number(
        3.3, "tiles", "How far the feet rise with Jump held.", limits=(0, 200), slider=(0, 10)
    )
    time_to_apex: float = number(
        0.4,
        "seconds",
        "Time to the top of a full jump. With jump_height, it sets gravity.",
        limits=(0, 60),
        slider=(0.1, 1),
    )
    jump_cut: float = number(
        0.45, "", "The share of upward speed kept when Jump is let go early.", limits=(0, 1)
    )
    hang_time: float = seconds(
        0, "How long gravity is weak at the top of a jump while Jump is held.", slider=0.5
    )
    fall_gravity: float = number(
        1, "times", "Multiplies gravity on the way down.", limits=(0.01, 100), slider=(0.2, 4)
    )
    max_fall_speed: float = number(
        22, "tiles/s", "Top speed of a fall.", limits=(0.1, 1000), slider=(2, 50)
    )
    max_slope: float = number(50, "degrees", "The steepest ground it can stand on.", limits=(0, 90))
    step_height: float = number(
        0.25, "tiles", "The highest step it walks up or down.", limits=(0, 16), slider=(0, 1.5)
    )
    corner_correction: float = number(
        0.2,
        "tiles",
        "How far it is nudged round a corner that it clips, at most a third of its width.",
        limits=(0, 4),
        slider=(0, 0.5),
    )
    coyote_time: float = seconds(0.1, "Jump still works this long after an edge.", slider=0.4)
    jump_buffer: float = seconds(0.08, "A press this long before landing counts.", slider=0.4)
    air_jumps: int = number(
        0, "jumps", "In the air, each as high as a first jump.", limits=(0, 1000), slider=(0, 3)
    )
    wall_jump: WallJumpSettings = option(WallJumpSettings(), "A jump in the air, against a wall.")
    wall_slide_speed: float = number(
        0,
        "tiles/s",
        "Top speed of a fall while it presses into a wall. 0 is off.",
        limits=(0, 1000),
        slider=(0, 12),
    )
    dash: DashSettings = option(DashSettings(), "A level, weightless burst of speed.")
    climb_speed: float = number(
        4,
        "tiles/s",
        "On a ladder, in every direction. 0 cannot climb.",
        limits=(0, 1000),
        slider=(0, 12),
    )
    flying: bool = option(False, "No gravity: Jump rises and Down sinks.")
    ghost: bool = option(False, "It flies, and passes and sees through terrain and spikes.")
    clings: bool = option(
        False,
        "It walks round corners onto walls and ceilings. Right is clockwise round a block, and "
        "Jump lets go.",
    )

    @model_validator(mode="before")
    @classmethod
    def _ghosts_fly(cls, data: Any) -> Any:
        is_ghost = isinstance(data, dict) and data.get("ghost") is True
        return {**data, "flying": True} if is_ghost else data


class AttackSettings(Settings):
    kind: Literal["melee", "ranged", "contact", "summon", "beam", "blast", "none"] = option(
        "melee",
        "A swing, a shot, a body that hurts to touch, a call for help, a line, a circle, or "
        "nothing but its rules.",
    )
    hurts: Literal["opponents", "everyone"] = option(
        "opponents", "`everyone` includes its own team, but never itself."
    )
    reach: float = number(
        1,
        "tiles",
        "From the front of the body, or a blast's from the middle. It fires from this far.",
        limits=(0, 1000),
        slider=(0, 15),
    )
    min_reach: float = number(
        0, "tiles", "It is not chosen nearer than this.", limits=(0, 1000), slider=(0, 15)
    )
    weight: float = number(
        1, "", "Its odds, where several are in range. 0 is never.", limits=(0, 1e6), slider=(0, 10)
    )
    damage: int = number(1, "health", "Taken by each hit.", limits=(0, 1_000_000), slider=(0, 10))
    backfire: int = number(
        0, "health", "What it loses itself, at the strike.", limits=(0, 1_000_000), slider=(0, 10)
    )
    windup: float = seconds(0.3, "From the press to the strike.", slider=2)
    recovery: float = seconds(0.15, "An enemy stands still this long after a strike.", slider=2)
    cooldown: float = seconds(0.8, "From a strike to the next press that counts.", slider=4)
    lock: float = seconds(
        0, "A shot's or a beam's aim is fixed this long before the strike.", slider=2
    )
    interruptible: bool = option(
        True, "If false, a hit during the attack hurts but does not stun or knock back."
    )
    knockback: float = number(
        8, "tiles/s", "How fast a victim is thrown back.", limits=(0, 1000), slider=(0, 25)
    )
    lunge: float = number(
        0, "tiles/s", "Its own speed forwards, at the strike.", limits=(0, 1000), slider=(0, 30)
    )
    muzzle_height: float = number(
        0.5,
        "",
        "Where a shot, a beam or a blast starts: 0 is at its feet, and 1 the top of its head.",
        limits=(0, 1),
    )
    projectile_speed: float = number(
        11, "tiles/s", "Ranged only.", limits=(0.5, 1000), slider=(2, 40)
    )
    gravity: float = number(
        0,
        "tiles/s²",
        "On a projectile, which is then aimed so that its arc meets the target.",
        limits=(0, 10_000),
        slider=(0, 60),
    )
    projectile_size: float = number(
        0, "tiles", "How wide a shot or a beam is to its victims.", limits=(0, 16), slider=(0, 3)
    )
    range: float = number(
        0,
        "tiles",
        "A shot ends after this far. 0 is no limit.",
        limits=(0, 100_000),
        slider=(0, 30),
    )
    returns: bool = option(
        False, "At a wall or the end of its `range` (or `reach`), a shot flies back to its owner."
    )
    homing: float = number(
        0, "degrees/s", "How fast a shot turns to its target.", limits=(0, 100_000), slider=(0, 360)
    )
    pierce: int = number(
        0, "victims", "How many a shot passes through.", limits=(0, 1_000_000), slider=(0, 10)
    )
    bounces: int = number(
        0, "", "How often a shot bounces off terrain.", limits=(0, 1_000_000), slider=(0, 10)
    )
    through_walls: bool = option(False, "A shot passes through terrain.")
    count: int = number(
        1, "", "Shots, beams or summoned, at a time.", limits=(1, 64), slider=(1, 12)
    )
    spread: float = number(0, "degrees", "The fan that its shots or beams fill.", limits=(0, 360))
    aim: Literal["target", "ahead"] = option("target", "Where a shot or a beam is sent.")
    lead: float = number(
        0, "", "With 1, it aims where a target who keeps running will be.", limits=(0, 2)
    )
    angle: float = number(
        0,
        "degrees",
        "Turns that aim upwards. With `aim: ahead`, 90 is straight up and -90 straight down.",
        limits=(-180, 180),
    )
    summons: str = option(
        "", "With `kind: summon`, an archetype: a name, or a path from this file."
    )
    most: int = number(3, "", "How many of those it keeps alive.", limits=(1, 200), slider=(1, 12))
    on: Rules = option(
        {}, "Rules for its `strike`, `struck` and `spent`, or while it is under way."
    )


class DefenceSettings(Settings):
    stomp: int = number(
        0,
        "health",
        "What it loses to an opponent that lands on it, who bounces and is not hurt.",
        limits=(0, 1_000_000),
        slider=(0, 10),
    )
    block: Literal["none", "front", "back", "all"] = option(
        "none", "Blows and shots from there do nothing, except during its own attack."
    )
    poise: int = number(
        0,
        "stuns",
        "After this many in a row, it shrugs blows off until it has struck. 0 is no limit.",
        limits=(0, 1_000_000),
        slider=(0, 6),
    )
    anchored: bool = option(False, "Blows do not move it.")
    invulnerable: bool = option(False, "Blows, shots and spikes do not hurt it.")
    ignored: bool = option(False, "Nobody targets it, and blows and shots pass through it.")
    neutral: bool = option(False, "Nobody targets it, but blows and shots still hit it.")
