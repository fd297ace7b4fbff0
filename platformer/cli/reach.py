"""`reach`: find what the player cannot get to, or out of."""

import json
import shlex
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

import typer

from platformer.cli import options as flags
from platformer.cli.batch import check_map, recording_paths
from platformer.cli.output import printable, progress_within, report, say
from platformer.content.errors import BadInput, Problem
from platformer.content.files import new_file, shown
from platformer.content.load import LoadedLevel, Options, load_level
from platformer.reach.faults.campaign import unlocks_for
from platformer.reach.faults.finder import FaultFinder, Finding
from platformer.reach.faults.walkthrough import Walkthrough
from platformer.recording.format import Origin
from platformer.recording.session import Session
from platformer.trials.entries import find_courses
from platformer.wording import counted

_FOUND: Final = 1  # exit status
_LONGEST: Final = 300  # seconds, for one level
_MOST_PANELS: Final = 100  # of a map


class Result(NamedTuple):
    path: Path  # as it was given
    findings: list[Finding]
    notes: list[str]
    recordings: list[Path]  # one for each finding, if they were asked for


def reach(
    levels: Annotated[list[str], typer.Argument(metavar="LEVEL", help="Levels, or folders.")],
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
    config: flags.Config = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
    variables: flags.Vars = None,
    plugins: flags.Plugins = None,
) -> None:
    """Find goals and items that are out of reach, traps, and guards who cannot hit back."""
    paths = find_courses(levels)
    if map_file:
        check_map(map_file, force)
        if len(paths) > _MOST_PANELS:
            raise BadInput(Problem("--map", f"a map shows at most {_MOST_PANELS} levels"))
    every = _load(paths, flags.gather(config, player, start, sets, variables))
    results, drawn = list[Result](), list[tuple[str, FaultFinder]]()
    for (path, loaded), advance in progress_within([*zip(paths, every, strict=True)], "Searching"):
        unlocks = unlocks_for(loaded)
        finder = unlocks.fault_finder().run(advance, _LONGEST)
        notes = [*unlocks.assumptions, *finder.notes]
        recordings = _record(loaded, finder, record, force, results) if record else []
        results.append(
            Result(path, [it._replace(route=()) for it in finder.findings], notes, recordings)
        )
        drawn += [(shown(path), finder)] if map_file else []
    if as_json:
        print(json.dumps({"levels": [_as_json(it) for it in results]}, indent=1))
    else:
        _print(results)
    if map_file:
        from platformer.reach.display.picture import draw_map  # Pillow is slow to import

        with new_file(map_file, force) as path:
            draw_map(drawn).save(path, "PNG")
        say(f"Wrote {map_file}")
    found = sum(len(it.findings) for it in results)
    tally = counted(found, "finding") if found else "no findings"
    say(f"Searched {counted(len(results), 'level')}: {tally}.")
    if found:
        raise typer.Exit(_FOUND)


def _load(paths: list[Path], options: Options) -> list[LoadedLevel]:
    """Read every level before any is searched, so that all mistakes are reported at once."""
    every, problems = [], list[Problem]()
    for path in paths:
        try:
            every.append(load_level(path, options))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*dict.fromkeys(problems))
    report(dict.fromkeys(it for loaded in every for it in loaded.notices if it.is_warning))
    return every


def _record(
    loaded: LoadedLevel, finder: FaultFinder, folder: Path, force: bool, earlier: list[Result]
) -> list[Path]:
    namesakes = sum(it.path.stem.lower() == loaded.path.stem.lower() for it in earlier)
    stem = loaded.path.stem + f"-{namesakes + 1}" * bool(namesakes)
    names = [(stem, it.kind, *(f"{n:.0f}" for n in it.at)) for it in finder.findings]
    paths = recording_paths(names, folder, force)
    for finding, path in zip(finder.findings, paths, strict=True):
        session = Session(finder.level, 0, Origin.of(loaded))
        session.watch("recorder", True)
        walkthrough = Walkthrough(session)
        with session.record(path):
            walkthrough.follow(finding.route)
        if walkthrough.teleports:
            say(f"{shown(path)} skips {counted(walkthrough.teleports, 'move')} with a teleport")
    return paths


def _print(results: list[Result]) -> None:
    for path, findings, notes, recordings in results:
        for finding, recording in zip_longest(findings, recordings):
            print(printable(f"{shown(path)}: {finding.kind}: {finding.text}"))
            if recording:
                print(printable(f"    platformer replay {shlex.quote(shown(recording))}"))
        report((Problem(shown(path), note) for note in notes), "note")


def _as_json(result: Result) -> dict[str, Any]:
    findings = [
        {"kind": it.kind, "at": [round(float(n), 2) for n in it.at], "text": it.text}
        | ({"recording": str(recording)} if recording else {})
        for it, recording in zip_longest(result.findings, result.recordings)
    ]
    return {"level": str(result.path), "findings": findings, "notes": result.notes}
