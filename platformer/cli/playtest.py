"""`playtest`: have bots play levels, to see how hard they are."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

import typer

from platformer.batch.jobs import Job
from platformer.cli import batch
from platformer.cli import options as flags
from platformer.cli.output import print_table
from platformer.content.errors import BadInput, Problem
from platformer.content.load import NO_OPTIONS, LoadedLevel, Options, load_level
from platformer.playtest.bots import BotProfile, load_bot, sets_for_level
from platformer.playtest.run import PlayResult, Scorecard, play_level, tally
from platformer.recording.format import Origin

_WORTH_A_PROCESS: Final = 2  # runs; starting one takes about as long as these do
_MOST_RUNS: Final = 100_000  # in all
_MOST_CAUSES: Final = 3  # of harm, in a row of the table
_FIGURES: Final = ("Wins", "95% sure", "Deaths", "Damage", "Time")


class Matchup(NamedTuple):
    """What one row of the table adds up."""

    path: Path
    swept: batch.Swept
    bot: str  # as it was typed

    def __str__(self) -> str:
        return f"{self.bot} on {self.path.stem}{self.swept.as_words()}"


@flags.with_options()
def playtest(
    levels: batch.Levels,
    bot: Annotated[
        str, typer.Option(metavar="A,B", help="Names in config/bots/, or paths.")
    ] = "masher,novice,expert",
    runs: Annotated[
        int, typer.Option(metavar="N", min=1, help="For each level and bot, each with a new seed.")
    ] = 10,
    seconds: Annotated[float, flags.number("S", "The time allowed for a run.", most=3600)] = 180,
    sweep: batch.Sweep = None,
    map_file: Annotated[
        Path | None,
        typer.Option("--map", metavar="FILE.png", help="Draw where bots were hurt, died or stuck."),
    ] = None,
    record_losses: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record each run that is not won.")
    ] = None,
    min_wins: Annotated[
        float, flags.number("PERCENT", "Exit with 1 if fewer are won.", most=100)
    ] = 0,
    max_wins: Annotated[
        float, flags.number("PERCENT", "Exit with 1 if more are won.", most=100)
    ] = 100,
    max_deaths: Annotated[
        float | None, flags.number("N", "Exit with 1 if the average run has more deaths.")
    ] = None,
    processes: batch.Processes = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    seed: flags.Seed = 0,
    options: Options = NO_OPTIONS,
) -> None:
    """Have bots play levels in the player's body, and report how they fared."""
    values, paths, bots = batch.parse_sweep(sweep), batch.find_levels(levels), _bot_names(bot)
    _check_size(len(paths) * len(values) * len(bots), runs, map_file)
    if map_file:
        batch.check_map(map_file, force)
    read = batch.read_all(
        list(product(paths, values)), lambda it: _load(it[0], it[1].laid_over(options), bots)
    )
    batch.report_notices(loaded.notices for loaded, _ in read.values())
    jobs = {}
    for (path, swept), (loaded, profiles) in read.items():
        for typed, profile in profiles.items():
            play, origin = partial(play_level, bot=profile, seconds=seconds), Origin.of(loaded)
            jobs[Matchup(path, swept, typed)] = [
                Job((path.stem, swept.value, typed, str(n)), loaded.level, n, origin, play)
                for n in range(seed, seed + runs)
            ]

    finished = batch.run_jobs(jobs, "Playing", processes, _WORTH_A_PROCESS, record_losses, force)
    results = {matchup: [run.result for run in its] for matchup, its in finished.items()}
    scores = {matchup: tally(its) for matchup, its in results.items()}
    if as_json:
        listed = [_as_json(matchup, run) for matchup, its in finished.items() for run in its]
        print(json.dumps({"runs": listed}, indent=1))
    else:
        _print_scores(scores, values[0].key)
    batch.report_recordings(finished)
    if map_file:
        from platformer.playtest.heat_map import draw_map  # Pillow is slow to import

        plans = [
            (f"{it}: won {score.wins} of {runs}", jobs[it][0].level, results[it])
            for it, score in scores.items()
        ]
        batch.write_map(draw_map(plans), map_file, force)
    batch.exit_if_missed(_missed_thresholds(scores, min_wins, max_wins, max_deaths))


def _bot_names(listed: str) -> list[str]:
    names = list(dict.fromkeys(filter(None, map(str.strip, listed.split(",")))))
    if not names:
        raise BadInput(Problem("--bot", "name at least one, as in --bot novice,expert"))
    return names


def _check_size(cases: int, runs: int, map_file: Path | None) -> None:
    if cases * runs > _MOST_RUNS:
        cause = f"that makes {cases * runs:,} runs in all: the limit is {_MOST_RUNS:,}"
        raise BadInput(Problem("--runs", cause))
    if map_file and cases > batch.MOST_PLANS:
        cause = f"it would have {cases} plans, one for each row: the limit is {batch.MOST_PLANS}"
        raise BadInput(Problem("--map", cause))


def _load(
    path: Path, options: Options, bots: list[str]
) -> tuple[LoadedLevel, dict[str, BotProfile]]:
    for_level = options.model_copy(update={"sets": sets_for_level(options.sets, bots)})
    loaded = load_level(path, for_level)
    if not (loaded.level.goals or loaded.level.enemies):
        notice = Problem(str(path), "with no goal and no enemy, it is won at once")
        loaded = replace(loaded, notices=(*loaded.notices, notice))
    return loaded, {typed: load_bot(typed, loaded.options.config, options.sets) for typed in bots}


def _as_json(matchup: Matchup, run: batch.Finished[PlayResult]) -> dict[str, Any]:
    return {
        "level": str(matchup.path),
        "bot": matchup.bot,
        "seed": run.seed,
        "won": run.result.won,
        "seconds": run.result.seconds,
        "deaths": run.result.deaths,
        "damage": run.result.damage,
        "harms": [harm._asdict() for harm in run.result.harms],
        "stuck": run.result.stuck,
        **matchup.swept.as_json(),
    }


def _print_scores(scores: dict[Matchup, Scorecard], swept_key: str) -> None:
    stems, rows = [path.stem for path in {it.path for it in scores}], []
    for (path, swept, bot), score in scores.items():
        level = path.stem if stems.count(path.stem) == 1 else str(path)
        least, most = score.interval
        rows.append(
            [
                *filter(None, (level, swept.value, bot)),
                f"{score.wins}/{score.runs}",
                f"{100 * least:.0f}-{most:.0%}",
                f"{score.deaths:.1f}",
                f"{score.damage:.1f}",
                "-" if score.seconds is None else f"{score.seconds:.0f} s",
                ", ".join(f"{cause} {share:.0%}" for cause, share in score.harms[:_MOST_CAUSES]),
            ]
        )
    headings = filter(None, ("Level", swept_key, "Bot", *_FIGURES, "Health lost to"))
    print_table(headings, rows, _FIGURES)


def _missed_thresholds(
    scores: dict[Matchup, Scorecard], min_wins: float, max_wins: float, max_deaths: float | None
) -> Iterator[str]:
    for matchup, score in scores.items():
        percent = 100 * score.wins / score.runs
        if percent < min_wins:
            yield f"{matchup} won {percent:.1f}%, and --min-wins is {min_wins:g}."
        if percent > max_wins:
            yield f"{matchup} won {percent:.1f}%, and --max-wins is {max_wins:g}."
        if max_deaths is not None and score.deaths > max_deaths:
            died = f"{score.deaths:.1f} deaths a run"
            yield f"{matchup} had {died}, and --max-deaths is {max_deaths:g}."
