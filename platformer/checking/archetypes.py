"""Warnings about archetypes that are valid, but unlikely to do what their author wants."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Final, NamedTuple

from platformer.brain.machine import Machine
from platformer.brain.settings.character import USUAL_TEAMS
from platformer.checking.states import state_warnings
from platformer.content.assets.catalogue import catalogue_near
from platformer.content.characters.archetypes import LoadedArchetype
from platformer.content.documents.tree import Location, nearest, problem_at
from platformer.content.errors import Problem
from platformer.content.load import LoadedLevel
from platformer.look.names import to_key
from platformer.tuning.abilities import stopping_distance
from platformer.wording import closest, figure, no_such, quoted
from platformer.world.archetype import Archetype
from platformer.world.level import PLAYER_ID

_KINDS_NEEDED: Final = {
    "summons": ("summon",),
    "gravity": ("ranged",),
    **dict.fromkeys(("range", "returns", "homing", "pierce", "bounces"), ("ranged",)),
    **dict.fromkeys(("spread", "angle", "lock", "projectile_size"), ("ranged", "beam")),
    "count": ("ranged", "summon", "beam"),
}


class Clash(NamedTuple):
    """Settings that defeat each other."""

    cause: str
    keys: tuple[str, ...]


def clashes(settings: Archetype) -> Iterator[Clash]:
    yield from _vision_clashes(settings)
    yield from _movement_clashes(settings)
    yield from _attack_clashes(settings)
    yield from _keys_of_other_kinds(settings)
    meant = closest(settings.team, USUAL_TEAMS, likeness=0.65)
    if meant and meant != settings.team:
        cause = f"{quoted(settings.team)} is a team of its own, so it fights '{meant}' too"
        yield Clash(f"{cause}. Did you mean '{meant}'?", ("team",))


def _variants(settings: Archetype) -> list[Archetype]:
    """Its usual settings, and those under each `set` of a state or a phase."""
    return [settings, *(settings.changed(changes) for _, changes in settings.changes())]


def _vision_clashes(settings: Archetype) -> Iterator[Clash]:
    vision = settings.vision
    for name in () if vision.always_aware else ("radius", "angle"):
        chase, calm = getattr(vision.chase, name), getattr(vision.calm, name)
        if chase < calm:
            yield Clash(
                f"the chase cone is smaller than the calm one ({name} {figure(chase)} against "
                f"{figure(calm)}), so it can lose its target by noticing it",
                (f"vision.chase.{name}", f"vision.calm.{name}"),
            )


def _movement_clashes(settings: Archetype) -> Iterator[Clash]:
    movement = settings.movement
    if movement.clings and movement.flying:
        yield Clash("a flier does not cling", ("movement.clings", "movement.flying"))
    if settings.navigator not in (settings.navigation.kind, "crawl"):
        body = "a flier" if movement.flying else "a walker (movement.flying is false)"
        yield Clash(
            f"navigation.kind {settings.navigation.kind} does not suit {body}, "
            f"so it uses {settings.navigator}",
            ("navigation.kind", "movement.flying"),
        )
    if settings.navigation.uses and all(it.navigator != "planner" for it in _variants(settings)):
        cause = f"only a planner has `uses`, and it navigates by {settings.navigator}"
        yield Clash(cause, ("navigation.uses", "navigation.kind"))
    if movement.walk_speed > movement.run_speed > 0:
        yield Clash(
            f"walk_speed {figure(movement.walk_speed)} is above run_speed "
            f"{figure(movement.run_speed)}, so it patrols faster than it chases",
            ("movement.run_speed", "movement.walk_speed"),
        )
    if not (movement.flying or movement.clings):
        slide = stopping_distance(settings, movement.walk_speed)
        ahead = settings.sensors.gap.distance
        if slide is None or slide > ahead:
            needed = "" if slide is None else f" of {slide:.2f}"
            yield Clash(
                f"the gap sensor looks {figure(ahead)} tiles ahead, less than the stopping distance"
                f"{needed} at a walk: raise sensors.gap.distance or movement.acceleration",
                ("sensors.gap.distance", "movement.acceleration", "movement.walk_speed"),
            )


def _attack_clashes(settings: Archetype) -> Iterator[Clash]:
    keep, attacks = settings.behaviour.keep_distance, settings.named_attacks()
    shots = [it for it in attacks.values() if it.damage and it.kind == "ranged"]
    if (
        len(shots) == len(attacks)
        and keep > (reach := max(it.reach for it in shots)) + settings.body.width
    ):
        yield Clash(
            f"it backs away to {figure(keep)} tiles but fires only within {figure(reach)}: "
            "raise attack.reach or lower behaviour.keep_distance",
            ("behaviour.keep_distance", "attack.reach"),
        )
    for name, attack in attacks.items():
        if attack.min_reach > attack.reach and attack.kind != "contact":
            keys = [
                f"{group}.{key}"
                for group in (f"attacks.{name}", "attack")
                for key in ("min_reach", "reach")
            ]
            yield Clash(
                f"min_reach {figure(attack.min_reach)} is beyond reach {figure(attack.reach)}, "
                f"so it never chooses {name}",
                tuple(keys),
            )


def _keys_of_other_kinds(settings: Archetype) -> Iterator[Clash]:
    """Settings of an attack that its kind ignores, most likely because `kind` was forgotten."""
    variants = _variants(settings)
    kinds = {attack.kind for it in variants for attack in it.named_attacks().values()}
    groups = {"attack": (settings.attack.model_dump(exclude_defaults=True), kinds)}
    for name, own in settings.attacks.items():
        groups[f"attacks.{name}"] = own, {it.named_attacks()[name].kind for it in variants}
    for group, (given, its_kinds) in groups.items():
        for key, needed in _KINDS_NEEDED.items():
            if key in given and not its_kinds & set(needed):
                cause = f"{key} does nothing without `kind: {needed[0]}`"
                yield Clash(cause, (f"{group}.{key}",))
                break


def archetype_warnings(resolved: LoadedArchetype) -> Iterator[Problem]:
    """A clash is placed at whichever of its settings was given last."""
    if place := resolved.place_of("look", "sprite"):
        known = catalogue_near(place.source.path, *resolved.files).skins
        yield from unknown_look("skin", resolved.settings.look.sprite, known, place)
    if resolved.name == PLAYER_ID:
        for key in "states", "always", "team":
            if (place := resolved.place_of(key)) and getattr(resolved.settings, key) != PLAYER_ID:
                yield place.problem(f"{key} does nothing for the player, who has no brain")
        return  # the clashes are about what a brain would do
    for mistake in state_warnings(Machine(resolved.settings)):
        is_inherited = nearest(resolved.tree, *mistake.path).place.source.path in resolved.files[1:]
        if not (mistake.in_key and is_inherited):  # it need not use every state of its parents
            yield problem_at(resolved.tree, *mistake)
    order: dict[Path | None, int] = {path: rank for rank, path in enumerate(resolved.files)}
    for cause, keys in clashes(resolved.settings):
        places = [place for key in keys if (place := resolved.place_of(*key.split(".")))]
        if places:
            yield min(places, key=lambda it: order.get(it.source.path, -1)).problem(cause)


def unknown_look(kind: str, name: str, known: Collection[str], at: Location) -> Iterator[Problem]:
    if to_key(name) not in known:
        yield at.problem(no_such(kind, name, known))


def fallback_warnings(loaded: LoadedLevel) -> Iterator[Problem]:
    """The warnings about each archetype whose navigator is not the one that it asks for."""
    for resolved in loaded.archetypes:
        if resolved.settings.navigator != resolved.settings.navigation.kind:
            yield from archetype_warnings(resolved)
