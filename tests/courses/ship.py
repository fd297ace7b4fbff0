"""Write the courses under levels/courses: `uv run -m tests.courses.ship [FAMILY...]`."""

import sys
from itertools import count, islice

import yaml

from platformer.batch.trial import run_course
from platformer.paths import SHIPPED_LEVELS
from platformer.world.simulation import Simulation
from tests.courses import errands
from tests.courses.solver import is_solvable
from tests.courses.stunts import NEEDS
from tests.courses.survey import MAKERS, any_course
from tests.helpers import merged

EACH = 3
# A little weaker than the default body, so that most walkers can finish them.
BODY = {
    "body": {"width": 0.9, "height": 1.6},
    "movement": {
        "run_speed": 7,
        "acceleration": 60,
        "jump_height": 3.25,
        "time_to_apex": 0.4,
        "fall_gravity": 1,
    },
}
MOVES = {"air_jumps": 1, "wall_jump": {"height": 2.6}, "dash": {"distance": 5}}
MAZE_BODY = {
    "body": {"width": 0.75, "height": 0.9},
    "movement": {"run_speed": 5, "jump_height": 0.5, "time_to_apex": 0.2},
}


def own_settings(family):
    """What a family's enemy has that a plain runner lacks."""
    if family == "mazes":
        return MAZE_BODY
    needs = MOVES if family == "warrens" else NEEDS.get(family, ())
    return {"movement": {move: MOVES[move] for move in needs}} if needs else {}


def flow(settings):
    return yaml.safe_dump(settings, default_flow_style=True, sort_keys=False, width=999).strip()


def text(level, name, family):
    def points(values):
        return str([[round(part, 2) for part in point] for point in values])

    rows = [list(row) for row in level.tiles]
    x, y = level.player.at
    rows[-1 - int(y)][int(x)] = "P"
    while set(rows[0]) == {"."}:
        del rows[0]
    lines = ["# yaml-language-server: $schema=../../../assets/schemas/level.json"]
    lines += [f"name: {name}", "grid: |", *(f"  {''.join(row)}" for row in rows)]
    if level.polygons:
        lines += ["polygons:", *(f"  - {{points: {points(p.points)}}}" for p in level.polygons)]
    if level.platforms:
        lines.append("platforms:")
    for p in level.platforms:
        motion = f"speed: {p.speed:.2f}, spin: {p.spin + 0:g}, kind: {p.kind}"
        lines.append(f"  - {{size: {list(p.size)}, path: {points(p.path)}, {motion}}}")
    at = points([level.enemies[0].at])[1:-1]
    own = own_settings(family)
    if "body" in own:
        lines.append(f"player: {flow({'set': {'body': own['body']}})}")
    changes = f", set: {flow(own)}" if own else ""
    return "\n".join([*lines, "enemies:", f"  - {{archetype: runner, at: {at}{changes}}}", ""])


def is_fair(family, level):
    """Chosen without asking a navigator, except that a cave should take a while."""
    if family in ("rubble", "scree", "jaws", "pistons", "warrens", "mazes", "shafts"):
        return is_solvable(level, 200_000)
    if family != "caves":
        return True
    return is_solvable(level) and run_course(Simulation(level), 5).outcome == "timeout"


def main():
    for family in sys.argv[1:] or [it for it in MAKERS if it not in errands.FAMILIES]:
        folder = SHIPPED_LEVELS / "courses" / family
        folder.mkdir(parents=True, exist_ok=True)
        levels = (
            any_course(family, number, body=merged(BODY, own_settings(family)))
            for number in count()
        )
        for number, level in enumerate(
            islice((it for it in levels if is_fair(family, it)), EACH), 1
        ):
            name = f"{family}-{number}"
            (folder / f"{name}.yaml").write_text(
                text(level, name, family), encoding="utf-8", newline="\n"
            )


if __name__ == "__main__":
    main()
