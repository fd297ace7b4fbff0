"""`simulate`: run a level with no display."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from platformer.character.buttons import NONE, Buttons
from platformer.checking.archetypes import fallback_warnings
from platformer.cli import options as flags
from platformer.cli.output import FAILED, progress, report, say
from platformer.content.errors import Problem
from platformer.content.files import check_target, reporting_failure
from platformer.content.load import NO_OPTIONS, LoadedLevel, Options, load_level
from platformer.content.script import read_script
from platformer.testing.conditions import read_breakpoint, spell_readings
from platformer.units import TICK
from platformer.world.simulation import Simulation
from platformer.world.watching.trace import is_trace, trace_line

if TYPE_CHECKING:
    from platformer.recording.session import Session

_DEFAULT_TICKS: Final = 600


@flags.with_options()
def simulate(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level's name or path.")],
    inputs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An input script for the player.")
    ] = None,
    ticks: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=10**9, help="By default the script's length, or 600."),
    ] = None,
    trace: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write every tick as JSON Lines; - is standard output."),
    ] = None,
    until: flags.Until = None,
    record: flags.Record = None,
    force: flags.Force = False,
    seed: flags.Seed = 0,
    options: Options = NO_OPTIONS,
) -> None:
    """Run a level with no display, until it is won or the ticks are up.

    With --until, it exits with 1 if the condition never holds.
    """
    loaded = load_level(level, options)
    stop = None if until is None else read_breakpoint(until, loaded)
    script: Sequence[Buttons] = read_script(inputs) if inputs else ()
    if ticks is None:
        ticks = len(script) if inputs else _DEFAULT_TICKS
    trace_path = Path(trace) if trace and trace != "-" else None
    flags.keep_apart([*loaded.files, inputs], written=[record, trace_path])
    if trace_path and trace_path.is_file() and not _may_replace(trace_path):
        check_target(trace_path, force)
    if record:
        check_target(record, force)
    report(loaded.notices, "note")
    report(dict.fromkeys(fallback_warnings(loaded)), "warning")
    with ExitStack() as stack:
        lines = sys.stdout if trace == "-" else None
        if trace_path:
            stack.enter_context(reporting_failure(trace_path))
            lines = stack.enter_context(trace_path.open("w", encoding="utf-8", newline="\n"))
        session = stack.enter_context(_recorded(loaded, seed, record)) if record else None
        world = session.world if session else Simulation(loaded.level, seed, watch=bool(trace))
        if lines:
            print(trace_line(world.frame(), world.level), file=lines)
        for tick in range(ticks) if trace == "-" else progress(range(ticks), "Simulating"):
            if stop and stop.holds(world):
                break
            (session or world).step(script[tick] if tick < len(script) else NONE)
            if lines:
                frame = session.frame if session else world.frame()
                print(trace_line(frame, world.level), file=lines)
            if world.won:
                break
    report((Problem(level, warning) for warning in world.warnings), "warning")
    say(_summary(world))
    if stop:
        values = spell_readings(stop.readings(world))
        if not stop.holds(world):
            say(f"{stop.text} never held. At the end, {values}.")
            raise typer.Exit(FAILED)
        say(f"{stop.text} holds at tick {world.tick}: {values}.")


def _may_replace(path: Path) -> bool:
    """An earlier trace is replaced unasked, since it can be made again. So is an empty file."""
    with path.open("rb") as file:
        start = file.read(100)
    return not start or is_trace(start)


def _recorded(loaded: LoadedLevel, seed: int, path: Path) -> AbstractContextManager["Session"]:
    """The code for recordings is slow to import, and most runs record nothing."""
    from platformer.batch.jobs import recorded_session
    from platformer.recording.format import Origin

    return recorded_session(loaded.level, seed, Origin.of(loaded), path)


def _summary(world: Simulation) -> str:
    hero, *others = world.frame().actors
    enemies = {it.id for it in world.level.enemies if it.settings.team != hero.team}
    alive = sum(actor.health > 0 and actor.id in enemies for actor in others)
    return (
        f"{'Won after' if world.won else 'Ran'} {world.tick} ticks ({world.tick * TICK:.2f} s). "
        f"The player is at {hero.x:.2f},{hero.y:.2f} with health {hero.health}. "
        f"Enemies alive: {alive} of {len(enemies)}."
    )
