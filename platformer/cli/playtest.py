"""`playtest`: have bots play levels, to see how hard they are."""

import json
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

import typer

from platformer.cli import options as flags
from platformer.cli.batch import Jobs, Sweep, check_map, parse_sweep, recording_paths, refuse_nan
from platformer.cli.output import console, printable, progress, report, say
from platformer.content.errors import BadInput, Problem
from platformer.content.files import new_file
from platformer.content.load import Options, load_level
from platformer.playtest.bots import is_for_bot, load_bot
from platformer.playtest.report import Scorecard, tally
from platformer.playtest.run import Assignment, PlayResult, play_assignment
from platformer.recording.format import Origin
from platformer.trials.entries import find_courses
from platformer.trials.runner import in_parallel
from platformer.world.level import Level

_WORTH_A_POOL: Final = 2  # runs; starting a process takes about as long as these do
_MOST_RUNS: Final = 100_000  # in all
_MOST_PANELS: Final = 100  # of a map
_MOST_CAUSES: Final = 3  # of harm, in a row of the table


class Case(NamedTuple):
    """What one row of the table adds up."""

    path: Path
    value: str  # of the sweep, if there is one
    bot: str


class PlayedRun(NamedTuple):
    case: Case
    entry: Assignment
    outcome: PlayResult


def playtest(
    levels: Annotated[list[str], typer.Argument(metavar="LEVEL", help="Levels, or folders.")],
    bot: Annotated[
        str, typer.Option(metavar="A,B", help="Names in config/bots/, or paths.")
    ] = "masher,novice,expert",
    runs: Annotated[
        int, typer.Option(metavar="N", min=1, help="For each level and bot, each with a new seed.")
    ] = 10,
    seconds: Annotated[
        float, typer.Option(metavar="S", min=0, max=3600, help="The time allowed for a run.")
    ] = 180,
    sweep: Sweep = None,
    map_file: Annotated[
        Path | None,
        typer.Option("--map", metavar="FILE.png", help="Draw where bots were hurt, died or stuck."),
    ] = None,
    record_losses: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record each run that is not won.")
    ] = None,
    min_wins: Annotated[
        float, typer.Option(metavar="PERCENT", min=0, max=100, help="Exit with 1 if fewer are won.")
    ] = 0,
    max_wins: Annotated[
        float, typer.Option(metavar="PERCENT", min=0, max=100, help="Exit with 1 if more are won.")
    ] = 100,
    max_deaths: Annotated[
        float | None,
        typer.Option(metavar="N", min=0, help="Exit with 1 if the average run has more deaths."),
    ] = None,
    jobs: Jobs = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    seed: flags.Seed = 0,
    config: flags.Config = None,
    player: flags.Player = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
    variables: flags.Vars = None,
    plugins: flags.Plugins = None,
) -> None:
    """Have bots play levels in the player's body, and report how they fared."""
    limits = {"--min-wins": min_wins, "--max-wins": max_wins, "--max-deaths": max_deaths}
    refuse_nan({"--seconds": seconds, **limits})
    key, values = parse_sweep(sweep)
    paths, bots = find_courses(levels), _bot_names(bot)
    _check_size(len(paths) * len(values) * len(bots), runs, map_file)
    if map_file:
        check_map(map_file, force)
    cases = _load(
        paths, bots, key, values, flags.gather(config, player, start, sets, variables), seconds
    )
    planned = [(case, it._replace(seed=seed + n)) for case, it in cases for n in range(runs)]
    if record_losses is not None:
        names = [(case.path.stem, case.value, case.bot, str(it.seed)) for case, it in planned]
        files = recording_paths(names, record_losses, force)
        planned = [
            (case, entry._replace(record_to=file))
            for (case, entry), file in zip(planned, files, strict=True)
        ]

    outcomes = in_parallel(play_assignment, [entry for _, entry in planned], jobs, _WORTH_A_POOL)
    shown = progress(outcomes, "Playing", total=len(planned))
    made = [PlayedRun(*plan, outcome) for plan, outcome in zip(planned, shown, strict=True)]
    groups = defaultdict[Case, list[PlayResult]](list)
    for run in made:
        groups[run.case].append(run.outcome)
    tallies = {case: tally(group) for case, group in groups.items()}
    if as_json:
        print(json.dumps({"runs": [_as_json(run, key) for run in made]}, indent=1))
    else:
        _print_table(tallies, key)
    for run in made:
        if run.entry.record_to and not run.outcome.won:
            say(f"Recorded {run.entry.record_to}")
    if map_file:
        _write_map(map_file, force, {case: entry.level for case, entry in cases}, groups, key)
    if misses := _missed_thresholds(tallies, key, min_wins, max_wins, max_deaths):
        say("\n".join(misses))
        raise typer.Exit(1)


def _bot_names(listed: str) -> list[str]:
    names = list(dict.fromkeys(filter(None, map(str.strip, listed.split(",")))))
    if not names:
        raise BadInput(Problem("--bot", "name at least one, as in --bot novice,expert"))
    return names


def _check_size(cases: int, runs: int, map_file: Path | None) -> None:
    if cases * runs > _MOST_RUNS:
        cause = f"that makes {cases * runs:,} runs in all: the limit is {_MOST_RUNS:,}"
        raise BadInput(Problem("--runs", cause))
    if map_file and cases > _MOST_PANELS:
        cause = f"it would have {cases} plans, one for each row: the limit is {_MOST_PANELS}"
        raise BadInput(Problem("--map", cause))


def _load(
    paths: list[Path],
    bots: list[str],
    key: str,
    values: list[str],
    options: Options,
    seconds: float,
) -> list[tuple[Case, Assignment]]:
    """Read everything before any is run, so that all mistakes are reported at once."""
    cases, problems, notices = [], list[Problem](), list[Problem]()
    for path, value in progress(list(product(paths, values)), "Reading"):
        sets = (*options.sets, f"{key}={value}") if key else options.sets
        try:
            for_level = tuple(flag for flag in sets if not is_for_bot(flag, bots))
            loaded = load_level(path, options.model_copy(update={"sets": for_level}))
            notices += loaded.notices
            if not (loaded.level.goals or loaded.level.enemies):
                notices.append(Problem(str(path), "with no goal and no enemy, it is won at once"))
            for typed in bots:
                bot = load_bot(typed, loaded.options.config, sets)
                entry = Assignment(loaded.level, bot, 0, seconds, Origin.of(loaded))
                cases.append((Case(path, value, typed), entry))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*dict.fromkeys(problems))
    report(dict.fromkeys(notices), "note")
    return cases


def _as_json(run: PlayedRun, key: str) -> dict[str, Any]:
    case, entry, outcome = run
    return {
        "level": str(case.path),
        "bot": case.bot,
        "seed": entry.seed,
        "won": outcome.won,
        "seconds": outcome.seconds,
        "deaths": outcome.deaths,
        "damage": outcome.damage,
        "harms": [harm._asdict() for harm in outcome.harms],
        "stuck": outcome.stuck,
        **({"sweep": {key: case.value}} if key else {}),
    }


def _print_table(tallies: dict[Case, Scorecard], key: str) -> None:
    from rich.table import Table  # slow to import

    table = Table(box=None, pad_edge=False)
    for heading in filter(None, ("Level", printable(key), "Bot")):
        table.add_column(heading, overflow="fold")
    for heading in "Wins", "95% sure", "Deaths", "Damage", "Time":
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Health lost to", overflow="fold")
    stems = [path.stem for path in {case.path for case in tallies}]
    for case, total in tallies.items():
        level = case.path.stem if stems.count(case.path.stem) == 1 else str(case.path)
        least, most = total.interval
        causes = ", ".join(f"{cause} {share:.0%}" for cause, share in total.harms[:_MOST_CAUSES])
        table.add_row(
            *map(printable, filter(None, (level, case.value, case.bot))),
            f"{total.wins}/{total.runs}",
            f"{100 * least:.0f}-{most:.0%}",
            f"{total.deaths:.1f}",
            f"{total.damage:.1f}",
            "-" if total.seconds is None else f"{total.seconds:.0f} s",
            printable(causes),
        )
    console().print(table)


def _title(case: Case, key: str) -> str:
    return f"{case.bot} on {case.path.stem}" + (f" with {key}={case.value}" if key else "")


def _write_map(
    file: Path,
    force: bool,
    levels: dict[Case, Level],
    groups: dict[Case, list[PlayResult]],
    key: str,
) -> None:
    from platformer.playtest.heat_map import Panel, draw_map  # Pillow is slow to import

    panels = [
        Panel(
            f"{_title(case, key)}: won {sum(it.won for it in outcomes)} of {len(outcomes)}",
            levels[case],
            outcomes,
        )
        for case, outcomes in groups.items()
    ]
    with new_file(file, force) as path:
        draw_map(panels).save(path, "PNG")
    say(f"Wrote {file}")


def _missed_thresholds(
    tallies: dict[Case, Scorecard],
    key: str,
    min_wins: float,
    max_wins: float,
    max_deaths: float | None,
) -> list[str]:
    misses = []
    for case, total in tallies.items():
        title, percent = _title(case, key), 100 * total.wins / total.runs
        if percent < min_wins:
            misses.append(f"{title} won {percent:.1f}%, and --min-wins is {min_wins:g}.")
        if percent > max_wins:
            misses.append(f"{title} won {percent:.1f}%, and --max-wins is {max_wins:g}.")
        if max_deaths is not None and total.deaths > max_deaths:
            died = f"{total.deaths:.1f} deaths a run"
            misses.append(f"{title} had {died}, and --max-deaths is {max_deaths:g}.")
    return misses
