"""What a designer can say about how an enemy finds its way."""

from typing import Final, Literal, get_args

from platformer.settings import Settings, number, option, seconds

WalkingKind = Literal["reactive", "careful", "planner"]
FlyingKind = Literal["roam", "direct", "grid"]
Use = Literal["switches", "keys", "breakables", "guards", "hunches"]
USES: Final = get_args(Use)
FLYING_KINDS: Final = get_args(FlyingKind)


class NavigationSettings(Settings):
    kind: Literal[WalkingKind, FlyingKind] = option(
        "careful",
        "Walkers: reactive, careful or planner. Fliers: roam, direct (their default) or grid.",
    )
    search: Literal["astar", "bfs"] = option("astar", "Grid only: A* or breadth-first search.")
    seeking: bool = option(True, "Roam only: it turns towards a player that it sees.")
    direction: Literal["random", "left", "right", "up", "down"] = option(
        "random", "Roam only: the way it sets off."
    )
    cell_pause: float = seconds(0, "Grid only: it rests this long in every cell.", slider=1)
    replan_interval: float = seconds(0.5, "Time between plans.", slider=3)
    uses: tuple[Use, ...] = option(
        (),
        "Planner only: what it goes out of its way for, to open its way. With `guards` it seeks out"
        " opponents who guard a door. With `hunches`, when nothing else opens a way, it tries"
        " triggers, items and characters in turn.",
    )
    jump_error: float = number(
        0,
        "seconds",
        "It presses Jump up to this much too early or too late, at random.",
        limits=(0, 2),
        slider=(0, 0.4),
    )
    max_drop: float = number(
        0,
        "tiles",
        "The greatest drop it chooses to take. 0 is no limit.",
        limits=(0, 10_000),
        slider=(0, 15),
    )
