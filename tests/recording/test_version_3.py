"""The sample is never made again: every release must open it whole, whatever its AI now does."""

import subprocess
import sys
from pathlib import Path

from platformer.recording.reader import Recording
from tests.helpers import buttons
from tests.recording.test_version_2 import total

SAMPLE = Path(__file__).parent / "samples" / "version-3.rec"


def test_every_frame_opens_whole():
    with Recording(SAMPLE) as recording:
        frames = list(recording.frames())
    actors = [actor for frame in frames for actor in frame.actors]
    minds = [actor.mind for actor in actors if actor.mind]
    assert (frames[0].tick, len(frames), len(actors)) == (121, 180, 868)
    assert total(frames, "events", "shots", "things", "vars", "speech") == [43, 77, 1260, 180, 29]
    assert total(actors, "beams", "items", "vars") == [64, 360, 180]
    assert total(minds, "rays", "route", "exits") == [197, 33, 725]


def test_its_inputs_and_the_saved_world_that_it_began_from_open_whole():
    with Recording(SAMPLE) as recording:
        played = recording.run()
    assert list(played.buttons)[120:] == buttons("40 L, 30 RJ, 110 -")
    kinds = [command.type for commands in played.commands.values() for command in commands]
    assert kinds == ["hurt", "hurt", "add_enemy"]
    world = played.first_world()
    assert (world.tick, world.player.health) == (120, 29)


def test_that_world_opens_in_a_program_that_never_imports_the_library():
    program = (
        "import sys, pathlib; from platformer.recording.reader import Recording\n"
        "print(Recording(pathlib.Path(sys.argv[1])).run().first_world().tick)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, SAMPLE]).split() == [b"120"]
