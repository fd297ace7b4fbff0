"""However a valid file is damaged, the result simulates or is an error with a position."""

import json
import re
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from platformer.character.buttons import ATTACK, JUMP, RIGHT
from platformer.content.documents.declared import limits_of, settings_of
from platformer.content.errors import BadInput
from platformer.content.load import Options, load_level
from platformer.content.script import read_script
from platformer.world.archetype import Archetype
from platformer.world.simulation import Simulation
from platformer.world.watching.trace import trace_line
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

FILES = {
    "level.yaml": """\
name: Ferry
grid: |
  ......o...==....
  .P..g..C.....^G.
  #####\\...../####
legend:
  g: {enemy: body.yaml, facing: left}
enemies:
  - {archetype: grunt, at: [12.5, 1], id: guard, patrol: [11, 15], set: {health: 2}}
polygons:
  - {points: [[10, 1], [12, 1], [12, 2]], kind: solid}
platforms:
  - {size: [3, 0.5], path: [[5.5, 0.75], [8.5, 0.75]], speed: 2, spin: 10}
signs: [{at: [1, 1], text: "Go"}]
""",
    "body.yaml": """\
extends: grunt
body: {width: 0.75, height: 1.5}
movement:
  run_speed: 8   # quick
  jump_height: 3.3
  time_to_apex: 0.4
  flying: false
vision: {calm: &cone {radius: 8, angle: 70}, chase: *cone, interval: 0.1}
behaviour:
  idle_time: [1, 3]
  alert_time: 0
navigation: {kind: planner}
attack: {kind: ranged, reach: 4, windup: 0.1}
""",
    "inputs.txt": "10 R # run\n10 RJ\n5 A\n",
}
WORDS = r"""
    0 -1 1e3 1e-300 1e308 99999999999999999999 0,5 1:30 .nan -.inf 010 2026-13-01
    true off null ~ [] {} [[1]] {a: *cone &cone << !!set !x --- ... | > ? % @
    grid map extends set player body.yaml level.yaml . roam contact é 😀 "\ud800" "a\0.yaml"
"""
PIECES = [*WORDS.split(), *"\t\n\r\0\x85\u2028\ufeff\uff12:,-#'\"[]{}\\ ", "", "\n  ", "x" * 300]
TOKEN = re.compile(r"[\w.]+|.", re.DOTALL)
SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def simulate(level, script):
    world = Simulation(level, watch=True)
    for buttons in script:
        world.step(buttons)
    assert not re.search(
        "NaN|Infinity", json.dumps(json.loads(trace_line(world.frame(), world.level)))
    )


@settings(SEEDED, max_examples=300)
@given(st.sampled_from(sorted(FILES)), st.randoms(use_true_random=True))
def test_a_damaged_file_simulates_or_is_refused_with_a_position(name, random):
    tokens = TOKEN.findall(FILES[name])
    words = [index for index, token in enumerate(tokens) if token[0].isalnum()]
    for _ in range(random.choice([1, 1, 2, 4])):
        index = random.choice(random.choice([words, range(len(tokens))]))
        piece = random.choice(random.choice([PIECES, PIECES, tokens]))
        tokens[index] = random.choice([piece, piece, tokens[index] + piece])
    for each, text in (FILES | {name: "".join(tokens)}).items():
        write(each, text.encode())
    try:
        level, script = load_level("level.yaml").level, read_script(Path("inputs.txt"))
    except BadInput as error:
        assert error.problems
        assert all(p.file in FILES and p.line >= 1 and p.column >= 1 for p in error.problems)
    else:
        simulate(level, script[:25])


EXTREMES = [
    f"{setting.key}={end}"
    for setting in settings_of(Archetype)
    for end in limits_of(setting.field) or ()
]
BODIES = [[f"navigation.kind={kind}"] for kind in ("reactive", "careful", "planner")]
BODIES += [[f"navigation.kind={kind}", "movement.flying=on"] for kind in ("roam", "direct", "grid")]


@settings(SEEDED, max_examples=60)
@given(st.randoms(use_true_random=True))
def test_settings_at_the_ends_of_their_ranges_simulate(random):
    for name, text in FILES.items():
        write(name, text.encode())
    sets = [*random.choice(BODIES), *random.sample(EXTREMES, 12)]
    sets += [f"player:{flag}" for flag in random.sample(EXTREMES, 12)]
    simulate(
        load_level("level.yaml", Options(sets=tuple(sets))).level, [RIGHT | JUMP | ATTACK] * 25
    )
