"""Warnings about files that are valid, but unlikely to do what their author wants."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from platformer.content.archetypes import Resolved
from platformer.content.errors import Problem
from platformer.content.files import shown
from platformer.content.load import Loaded
from platformer.content.looks import skins, themes
from platformer.content.scalars import figure, quoted, suggestion
from platformer.content.tree import Place, find
from platformer.look.names import to_key
from platformer.tuning.abilities import stopping_distance
from platformer.world.archetype import Archetype
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation

Progress = Callable[[float], None]


class Clash(NamedTuple):
    """Settings that defeat each other."""

    cause: str
    keys: tuple[str, ...]


def clashes(settings: Archetype) -> Iterator[Clash]:
    yield from _vision_clashes(settings)
    yield from _movement_clashes(settings)
    yield from _attack_clashes(settings)


def _vision_clashes(settings: Archetype) -> Iterator[Clash]:
    vision = settings.vision
    for name in () if vision.always_aware else ("radius", "angle"):
        chase, calm = getattr(vision.chase, name), getattr(vision.calm, name)
        if chase < calm:
            yield Clash(
                f"the chase cone is smaller than the calm one ({name} {figure(chase)} against "
                f"{figure(calm)}), so it can lose the player by noticing them",
                (f"vision.chase.{name}", f"vision.calm.{name}"),
            )


def _movement_clashes(settings: Archetype) -> Iterator[Clash]:
    movement = settings.movement
    if settings.navigator != settings.navigation.kind:
        body = "a flier" if movement.flying else "a walker (movement.flying is false)"
        yield Clash(
            f"navigation.kind {settings.navigation.kind} does not suit {body}, "
            f"so it uses {settings.navigator}",
            ("navigation.kind", "movement.flying"),
        )
    if movement.walk_speed > movement.run_speed > 0:
        yield Clash(
            f"walk_speed {figure(movement.walk_speed)} is above run_speed "
            f"{figure(movement.run_speed)}, so it patrols faster than it chases",
            ("movement.run_speed", "movement.walk_speed"),
        )
    if not movement.flying:
        slide, ahead = (
            stopping_distance(settings, movement.walk_speed),
            settings.sensors.gap.distance,
        )
        if slide is None or slide > ahead:
            needed = "" if slide is None else f" of {slide:.2f}"
            yield Clash(
                f"the gap sensor looks {figure(ahead)} tiles ahead, less than the stopping distance"
                f"{needed} at a walk: raise sensors.gap.distance or movement.acceleration",
                ("sensors.gap.distance", "movement.acceleration", "movement.walk_speed"),
            )


def _attack_clashes(settings: Archetype) -> Iterator[Clash]:
    attack, keep = settings.attack, settings.behaviour.keep_distance
    if attack.damage and attack.kind == "ranged" and keep > attack.reach + settings.body.width:
        yield Clash(
            f"it backs away to {figure(keep)} tiles but fires only within {figure(attack.reach)}: "
            "raise attack.reach or lower behaviour.keep_distance",
            ("behaviour.keep_distance", "attack.reach"),
        )


def archetype_warnings(resolved: Resolved) -> Iterator[Problem]:
    """Each clash, placed at the setting that was given last."""
    if place := resolved.place_of("look", "sprite"):
        yield from _unknown_look(
            "skin", resolved.settings.look.sprite, skins(*resolved.files), place
        )
    if resolved.name == PLAYER_ID:
        return  # the clashes are about what a brain would do
    order = {path: rank for rank, path in enumerate(resolved.files)}
    for cause, keys in clashes(resolved.settings):
        places = [place for key in keys if (place := resolved.place_of(*key.split(".")))]
        if places:
            ranks = [order.get(p.source.path, -1) if p.source.path else -1 for p in places]
            yield places[ranks.index(min(ranks))].problem(cause)


def _unknown_look(kind: str, name: str, known: Collection[str], at: Place) -> Iterator[Problem]:
    if to_key(name) not in known:
        yield at.problem(f"there is no {kind} called {quoted(name)}. {suggestion(name, known)}")


def level_warnings(loaded: Loaded, progress: Progress | None = None) -> Iterator[Problem]:
    """`progress` is told the share that is done of the search for a goal, which can be long."""
    if theme := find(loaded.tree, "theme"):
        yield from _unknown_look("theme", loaded.level.theme, themes(loaded.path), theme.place)
    for resolved in _archetypes(loaded):
        yield from archetype_warnings(resolved)
    yield from _misplaced(loaded)
    yield from _unreachable_goals(loaded, progress)


def fallback_warnings(loaded: Loaded) -> Iterator[Problem]:
    """About each archetype whose navigator is not the one that it asks for."""
    for resolved in _archetypes(loaded):
        if resolved.settings.navigator != resolved.settings.navigation.kind:
            yield from archetype_warnings(resolved)


def _archetypes(loaded: Loaded) -> Collection[Resolved]:
    return {id(member.resolved): member.resolved for member in loaded.members}.values()


def _misplaced(loaded: Loaded) -> Iterator[Problem]:
    members = {member.spawn.id: member for member in loaded.members}
    for event in Simulation(loaded.level).frame().events:
        if event.type == "moved":
            member = members[event.actor]
            is_within = 0 <= member.spawn.at[0] <= loaded.level.width
            where = "inside a wall or other terrain" if is_within else "outside the level"
            yield member.place.problem(
                f"{event.actor} is placed {where}, so it starts at {event.x:.2f},{event.y:.2f}"
            )


def _unreachable_goals(loaded: Loaded, progress: Progress | None) -> Iterator[Problem]:
    """One goal is enough to win, and a tall goal is several cells."""
    level = loaded.level
    if not level.goals:
        return
    from platformer.trials.reach import reaches_a_goal  # `inspect` and the panel never need it

    if reaches_a_goal(level, progress) is False:  # None is that it could not tell
        x, y = level.goals[0]
        cause = f"the planner cannot reach the goal at {x:g},{y:g} in the player's body"
        places = loaded.goal_places
        yield places[0].problem(cause) if places else Problem(shown(loaded.path), cause)
