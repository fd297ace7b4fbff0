"""What a designer can say about a body and how it moves."""

from typing import Any

from pydantic import model_validator

from platformer.settings import Settings, number, option, seconds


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
