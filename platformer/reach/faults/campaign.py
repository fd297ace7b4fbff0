"""What a player brings into a level from the others of its game."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from platformer.content.errors import BadInput
from platformer.content.load import LoadedLevel, Options, load_level
from platformer.content.project import demo_project, find_project
from platformer.paths import SHIPPED_LEVELS
from platformer.reach.faults.finder import FaultFinder
from platformer.reach.progress.relevant import Relevant
from platformer.reach.progress.rules import LevelRules
from platformer.reach.search.analysis import Analysis
from platformer.world.level import Level
from platformer.world.simulation import Simulation


class Unlocks(NamedTuple):
    level: Level  # with the values that earlier levels of the campaign give to game variables
    given: dict[str, str]  # each such variable, and the level that sets it
    unsure: dict[str, str]  # those that later levels set, or whose values have to be worked out

    def fault_finder(self) -> FaultFinder:
        return FaultFinder(Analysis.of(Simulation(self.level)), self.unsure)

    @property
    def assumptions(self) -> list[str]:
        return [
            f"it takes {name} to be {self.level.vars[name]:g}, as {where} leaves it"
            for name, where in self.given.items()
        ]


def unlocks_for(loaded: LoadedLevel) -> Unlocks:
    """Only the variables that bear on the way through, and none that `--var` has set."""
    level = loaded.level
    wanted = {it for it in level.vars if it.startswith("game.")} - dict(loaded.options.vars).keys()
    wanted = wanted and wanted & Relevant(Simulation(level)).facts
    values, given, unsure, is_earlier = {}, {}, {}, True
    for path in _levels_beside(loaded.path) if wanted else ():
        if path == loaded.path:
            is_earlier = False
            continue
        lets = _lets(path, path.stat().st_mtime_ns, loaded.options.config)
        for name in wanted & lets.keys():
            if is_earlier and isinstance(value := lets[name], int | float):
                values[name], given[name] = float(value), path.stem
            else:
                unsure[name] = path.stem
    unsure = {name: it for name, it in unsure.items() if name not in given}
    return Unlocks(level.model_copy(update={"vars": level.vars | values}), given, unsure)


def _levels_beside(path: Path) -> list[Path]:
    """The campaign and the extras, in order, if the level is among them."""
    with suppress(BadInput):  # a mistake in game.yaml is reported when that is checked
        project = demo_project() if path.is_relative_to(SHIPPED_LEVELS) else find_project(path)
        files, game = project.levels(), project.game
        paths = [files[name].resolve() for name in (*game.campaign, *game.extras) if name in files]
        return paths if path in paths else []
    return []


@lru_cache(maxsize=1024)
def _lets(path: Path, saved_at: int, config: Path | None) -> dict[str, object]:
    """What a level can set each variable to, as it is written. `saved_at` keeps the cache fresh."""
    try:
        rules = LevelRules(load_level(path, Options(config=config)).level)
    except BadInput:
        return {}
    lying = {fact for it in rules.effects for fact in it.changes if fact.startswith("lies ")}
    return {
        name: value
        for it in rules.effects
        if it.verb == "let"
        if it.source.things or {fact for fact in it.needs if fact.startswith("lies ")} <= lying
        for name, value in it.value.items()
    }
