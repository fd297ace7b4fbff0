"""Warnings about a level that is valid, but unlikely to play as its author wants."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Final

from platformer.brain.conditions.who import NOT_FOR_MARKS
from platformer.checking.archetypes import archetype_warnings, unknown_look
from platformer.content.assets.catalogue import catalogue_near
from platformer.content.characters.archetypes import LoadedArchetype
from platformer.content.documents.tree import Location, Scalar, find, nearest
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.levels.grid import place_in_grid
from platformer.content.load import LoadedLevel, load_level
from platformer.content.project import Project, exit_level, find_project
from platformer.reach.faults.campaign import unlocks_for
from platformer.reach.faults.finder import FaultFinder, Finding
from platformer.wording import quoted
from platformer.world.population.placing import ground_near, is_over_ground
from platformer.world.simulation import Simulation
from platformer.world.things.door import Door
from platformer.world.things.posts import Checkpoint, GoalPost
from platformer.world.things.thing import Post

_LONGEST: Final = 20  # seconds, for one level; `reach` itself goes on for longer


def searched(loaded: LoadedLevel, progress: Callable[[float], None] | None) -> FaultFinder:
    return unlocks_for(loaded).fault_finder().run(progress, _LONGEST)


def reach_problems(loaded: LoadedLevel, finder: FaultFinder) -> Iterator[Problem]:
    """Findings are warnings, and the rest are notes. Items that share a cause share a warning."""
    alike: defaultdict[object, list[Finding]] = defaultdict(list)
    for finding in finder.findings:
        alike[finding.cause if finding.kind == "item" else finding.text].append(finding)
    for first, *others in alike.values():
        more = f". That keeps the player from {len(others)} more" * bool(others)
        yield _place_of(first, loaded).problem(first.text + more).as_warning()
    source = loaded.members[0].place.source
    yield from (Problem(source.name, note) for note in finder.notes)


def _place_of(finding: Finding, loaded: LoadedLevel) -> Location:
    """Where its thing is written, or else its cell of the grid."""
    if finding.thing is not None:
        return loaded.typed[finding.thing].place
    grid = find(loaded.tree, "grid")
    if isinstance(grid, Scalar):
        return place_in_grid(grid, finding.at)
    return Location(loaded.members[0].place.source)


def _keys_that_it_cannot_take(loaded: LoadedLevel, resolved: LoadedArchetype) -> Iterator[Problem]:
    level, place = loaded.level, resolved.place_of("navigation", "uses")
    keys = sorted({it.key for it in level.things if isinstance(it, Door) and it.key})
    may_take = any(key in level.items and level.items[key].by == "anyone" for key in keys)
    if place and keys and not may_take and "keys" in resolved.settings.navigation.uses:
        cure = f"items: {{{keys[0]}: {{by: anyone}}}}"
        yield place.problem(f"it uses keys, but only the player can take them here. Add `{cure}`")


def level_warnings(loaded: LoadedLevel) -> Iterator[Problem]:
    if theme := find(loaded.tree, "theme"):
        yield from unknown_look(
            "theme", loaded.level.theme, catalogue_near(loaded.path).themes, theme.place
        )
    for resolved in loaded.archetypes:
        yield from archetype_warnings(resolved)
        yield from _keys_that_it_cannot_take(loaded, resolved)
    yield from _hidden_marks(loaded)
    world = Simulation(loaded.level)
    yield from _misplaced(loaded, world)
    yield from _beyond_the_sides(loaded)
    yield from _unsafe_restarts(loaded, world)


def _hidden_marks(loaded: LoadedLevel) -> Iterator[Problem]:
    for name in loaded.level.marks:
        if name.lower() in NOT_FOR_MARKS:
            cause = f"the mark {quoted(name)} cannot be named: that word is built in. Rename it"
            typed = find(loaded.tree, "marks", name) or find(loaded.tree, "legend")
            yield typed.place.problem(cause) if typed else Problem(str(loaded.path), cause)


def _misplaced(loaded: LoadedLevel, world: Simulation) -> Iterator[Problem]:
    members = {member.spawn.id: member for member in loaded.members}
    for event in world.events:
        if event.type == "moved":
            member = members[event.actor]
            is_within = 0 <= member.spawn.at[0] <= loaded.level.width
            where = "inside a wall or other terrain" if is_within else "outside the level"
            yield member.place.problem(
                f"{event.actor} is placed {where}, so it starts at {event.x:.2f},{event.y:.2f}"
            )


def _beyond_the_sides(loaded: LoadedLevel) -> Iterator[Problem]:
    """Of what a level file lists. A map's reader has its own notes."""
    width = loaded.level.width
    for number, post in loaded.level.having(Post).items():
        if (at := find(loaded.typed[number], "at")) and not 0 <= post.at[0] <= width:
            yield at.place.problem(f"this is outside the level, which is {width:g} wide")


def _unsafe_restarts(loaded: LoadedLevel, world: Simulation) -> Iterator[Problem]:
    controller, level = world.player.controller, loaded.level
    if not is_over_ground(controller, level.player.at):
        yield loaded.members[0].place.problem("the player starts over a pit or spikes")
    for number, checkpoint in level.having(Checkpoint).items():
        at = checkpoint.at
        if not is_over_ground(controller, at):
            x, y = ground_near(controller, at) or level.player.at
            cause = (
                f"the checkpoint at {at[0]:g},{at[1]:g} is over a pit or spikes, "
                f"so the player restarts at {x:g},{y:g}"
            )
            yield loaded.typed[number].place.problem(cause)


def unknown_exits(loaded: LoadedLevel) -> Iterator[Problem]:
    goals = loaded.level.having(GoalPost).items()
    exits = [(it.exit, nearest(loaded.typed[number], "exit")) for number, it in goals if it.exit]
    exits += [(it.name, it.node) for it in loaded.mentions if it.kind == "level"]
    if not exits:
        return
    project = find_project(loaded.path)
    for name, node in exits:
        try:
            exit_level(project, name, loaded.path)
        except BadInput as error:
            yield node.place.problem(error.problems[0].cause)


def endless_levels(project: Project) -> Iterator[Problem]:
    """Warns of each level that cannot be won, since the campaign would stop there."""
    files = project.levels()
    for name in project.game.campaign:
        loaded = load_level(files[name])
        effects = {it.name for it in loaded.mentions if it.kind == "effect"}
        if not loaded.level.goals and effects.isdisjoint(("win", "exit")):
            yield Problem(shown(files[name]), "it is in the campaign, but has no goal to win it by")
