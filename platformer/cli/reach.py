"""`reach`: find what the player cannot get to, or out of."""

import json
import shlex
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

import typer

from platformer.batch.jobs import recorded_session
from platformer.cli import batch
from platformer.cli import options as flags
from platformer.cli.output import FAILED, printable, progress_within, report, say
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.load import NO_OPTIONS, LoadedLevel, Options, load_level
from platformer.paths import SHIPPED_LEVELS
from platformer.reach.faults.campaign import unlocks_for
from platformer.reach.faults.finder import FaultFinder, Finding
from platformer.reach.faults.walkthrough import Walkthrough
from platformer.recording.format import Origin
from platformer.wording import counted

_LONGEST: Final = 300  # seconds, for one level


class Searched(NamedTuple):
    path: Path  # as it was given
    findings: list[Finding]
    notes: list[str]
    recordings: list[Path]  # one for each finding, if they were asked for


@flags.with_options(without=["player"])
def reach(
    levels: batch.Levels,
    player: flags.Player = None,
    map_file: Annotated[
        Path | None,
        typer.Option("--map", metavar="FILE.png", help="Draw what is reached, and the findings."),
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record a walk into each finding.")
    ] = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    options: Options = NO_OPTIONS,
) -> None:
    """Find goals and items that are out of reach, traps, and guards who cannot hit back."""
    paths = batch.find_levels(levels)
    if map_file:
        batch.check_map(map_file, force)
        if len(paths) > batch.MOST_PLANS:
            raise BadInput(Problem("--map", f"a map shows at most {batch.MOST_PLANS} levels"))
    options = options.model_copy(update={"player": player})
    every = batch.read_all(paths, lambda path: load_level(path, options))
    batch.report_notices([it for it in each.notices if it.is_warning] for each in every.values())
    results, drawn = list[Searched](), list[tuple[str, FaultFinder]]()
    for (path, loaded), advance in progress_within(list(every.items()), "Searching"):
        unlocks = unlocks_for(loaded)
        finder = unlocks.fault_finder().run(advance, _LONGEST)
        notes = [*unlocks.assumptions, *finder.notes]
        recordings = _record(loaded, finder, record, force, results) if record else []
        results.append(
            Searched(path, [it._replace(route=()) for it in finder.findings], notes, recordings)
        )
        drawn += [(_title(path), finder)] if map_file else []
    if as_json:
        print(json.dumps({"levels": [_as_json(it) for it in results]}, indent=1))
    else:
        _print(results)
    if map_file:
        from platformer.reach.picture import draw_map  # Pillow is slow to import

        batch.write_map(draw_map(drawn), map_file, force)
    found = sum(len(it.findings) for it in results)
    tally = counted(found, "finding") if found else "no findings"
    say(f"Searched {counted(len(results), 'level')}: {tally}.")
    if found:
        raise typer.Exit(FAILED)


def _title(path: Path) -> str:
    """A picture is passed on to others, so it does not say where the game is installed."""
    is_shipped = path.is_relative_to(SHIPPED_LEVELS)
    return path.relative_to(SHIPPED_LEVELS).as_posix() if is_shipped else shown(path)


def _record(
    loaded: LoadedLevel, finder: FaultFinder, folder: Path, force: bool, earlier: list[Searched]
) -> list[Path]:
    namesakes = sum(it.path.stem.lower() == loaded.path.stem.lower() for it in earlier)
    stem = loaded.path.stem + f"-{namesakes + 1}" * bool(namesakes)
    names = [(stem, it.kind, *(f"{n:.0f}" for n in it.at)) for it in finder.findings]
    paths = batch.recording_paths(names, folder, force)
    for finding, path in zip(finder.findings, paths, strict=True):
        with recorded_session(finder.level, 0, Origin.of(loaded), path) as session:
            walkthrough = Walkthrough(session)
            walkthrough.follow(finding.route)
        if walkthrough.teleports:
            say(f"{shown(path)} skips {counted(walkthrough.teleports, 'move')} with a teleport")
    return paths


def _print(results: list[Searched]) -> None:
    for path, findings, notes, recordings in results:
        for finding, recording in zip_longest(findings, recordings):
            print(printable(f"{shown(path)}: {finding.kind}: {finding.text}"))
            if recording:
                print(printable(f"    platformer replay {shlex.quote(shown(recording))}"))
        report((Problem(shown(path), note) for note in notes), "note")


def _as_json(result: Searched) -> dict[str, Any]:
    findings = [
        {"kind": it.kind, "at": [round(float(n), 2) for n in it.at], "text": it.text}
        | ({"recording": str(recording)} if recording else {})
        for it, recording in zip_longest(result.findings, result.recordings)
    ]
    return {"level": str(result.path), "findings": findings, "notes": result.notes}
