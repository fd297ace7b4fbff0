"""What a designer can say about an enemy's temper."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from platformer.settings import Settings, number, option, seconds


def _in_order(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] > span[1]:
        raise ValueError(f"the shortest time comes first: write [{span[1]:g}, {span[0]:g}]")
    return span


_Seconds = Annotated[float, Field(ge=0, le=1_000_000)]
TimeRange = Annotated[tuple[_Seconds, _Seconds], AfterValidator(_in_order)]


class TargetSettings(Settings):
    among: Literal["opponents", "allies"] = option(
        "opponents", "Those of other teams, or the rest of its own."
    )
    prefer: Literal["nearest", "weakest"] = option(
        "nearest", "Of those that it sees. The weakest has the least share of its health left."
    )


class BehaviourSettings(Settings):
    idle_time: TimeRange = option((1, 3), "The shortest and longest wait, in seconds.")
    patrol_time: TimeRange = option((1, 3), "The shortest and longest stroll, in seconds.")
    alert_time: float = seconds(1, "It stands this long on noticing a target.", slider=3)
    look_time: float = seconds(1.5, "It looks about this long where it lost its target.")
    hitstun_time: float = seconds(0.35, "All buttons are off this long after a hit.", slider=2)
    invulnerable_time: float = seconds(1, "Player only: safe this long after a hit.", slider=3)
    corpse_time: float = seconds(1.5, "Its corpse stays this long.")
    keep_distance: float = number(
        0,
        "tiles",
        "It backs away from a target nearer than this.",
        limits=(0, 1000),
        slider=(0, 12),
    )
    spacing: float = number(
        0.1, "tiles", "The room it leaves to the enemy ahead.", limits=(0, 50), slider=(0, 3)
    )
    reaction_time: float = number(
        0,
        "seconds",
        "It acts on where its target was this long ago.",
        limits=(0, 5),
        slider=(0, 1),
    )
    leash: float = number(
        0,
        "tiles",
        "It gives up a chase this far from home. 0 is no limit.",
        limits=(0, 10_000),
        slider=(0, 40),
    )
    max_attackers: int = number(
        0,
        "enemies",
        "It holds its attack while this many are attacking its target. 0 is no limit.",
        limits=(0, 10_000),
        slider=(0, 6),
    )
    shout: float = number(
        0,
        "tiles",
        "On being alerted, it alerts allies this near.",
        limits=(0, 10_000),
        slider=(0, 30),
    )
    companion: bool | None = option(
        None,
        "It starts again beside the player, even from the dead. "
        "By default, if it is on the player's team and has a `follow`.",
    )
    sleep_beyond: float = number(
        0,
        "tiles",
        "Calm, on fixed ground or flying, it stops thinking this far from opponents. 0 is never.",
        limits=(0, 100_000),
        slider=(0, 80),
    )
