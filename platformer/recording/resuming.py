"""Getting a running world at some tick of a recording, without simulating from the start."""

from contextlib import suppress
from typing import Final

from platformer import snapshots
from platformer.recording.inputs import Run
from platformer.recording.keyframes import unpack_world
from platformer.recording.reader import Recording
from platformer.world.simulation import Simulation

_MOST_TRIED: Final = 64  # keyframes: more than one damaged chain, and few enough to be quick


def world_near(recording: Recording, run: Run, tick: int) -> Simulation:
    """The world in the last sound keyframe up to `tick`, or else at the start of `run`.

    `run` must agree with the recording up to that tick. The caller steps it the rest of the way.
    """
    for stored_at in recording.keyframe_ticks(tick)[:_MOST_TRIED]:
        with suppress(Exception):  # a world with a wrong field can fail in any way
            world = unpack_world(recording.keyframe_chain(stored_at))
            if world.tick == stored_at and _goes_as_recorded(snapshots.copy(world), recording):
                world.watch = False
                return world
    return run.first_world()


def _goes_as_recorded(world: Simulation, recording: Recording) -> bool:
    """Compares the world's own tick and the next, if the file has them: a clip may not."""
    for tick in range(world.tick, min(world.tick + 1, recording.last_tick) + 1):
        if tick > world.tick:
            world.step(*recording.input(tick))
        frame = world.frame()
        if tick >= recording.first_tick and recording.differ.frames(
            recording.frame(tick), frame, minds=False
        ):
            return False
    return True
