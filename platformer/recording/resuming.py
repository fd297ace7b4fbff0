"""Getting a running world at some tick of a recording, without simulating from the start."""

from contextlib import suppress

from platformer.recording.inputs import Run
from platformer.recording.keyframes import unpack_world
from platformer.recording.migration import MALFORMED
from platformer.recording.reader import Damaged, Recording
from platformer.world.simulation import Simulation


def world_near(recording: Recording, run: Run, tick: int) -> Simulation:
    """The world in the last sound keyframe up to `tick`, or else at the start of `run`.

    `run` must agree with the recording up to that tick. The caller steps it the rest of the way.
    """
    for stored_at in recording.keyframe_ticks(tick):
        with suppress(Damaged, *MALFORMED):
            world = unpack_world(recording.keyframe_chain(stored_at))
            frame = world.frame()
            # A clip has no frame to check its first keyframe by.
            recorded = frame if stored_at < recording.first_tick else recording.frame(stored_at)
            if world.tick == stored_at and not recording.differ.frames(
                recorded, frame, minds=False
            ):
                world.watch = False
                return world
    return Simulation(run.level, run.seed)
