"""Brings a saved world up to date when the simulation's classes have changed.

A class may move within its package, and a setting or a named tuple may gain a field that has a
default, with nothing written here. For any other change, raise `snapshots.FORMAT`, add an upgrade
to `_UPGRADES`, and keep a save of the new format in tests/library/snapshots.
"""

import re
from typing import Final

from pydantic_core import from_json, to_json

from platformer.recording.migration.graph import Graph, SavedNode
from platformer.snapshots import FORMAT


def up_to_date(text: bytes) -> bytes:
    """A snapshot's JSON in today's format. Malformed data raises one of `MALFORMED`."""
    # The format comes first, so a snapshot that needs nothing is not parsed twice.
    stored_in = from_json(text[:32], allow_partial=True).get("format", 1)
    if stored_in >= FORMAT:
        return text
    graph = Graph(from_json(text))
    for upgrade in _UPGRADES[stored_in - 1 :]:
        upgrade(graph)
    return to_json({"format": FORMAT} | graph.snapshot())


def _from_1(graph: Graph) -> None:
    """A class was named with its whole module, and no longer is."""
    for node in graph.nodes:
        node.kind = re.sub(r"\..*\.", ".", node.kind)
        if node.kind == "code":
            node.items = [re.sub(r"\..*\.", ".", name) for name in node.items]
    _navigation_from_1(graph)
    _minds_from_1(graph)
    _world_from_1(graph)


def _navigation_from_1(graph: Graph) -> None:
    """The classes of navigation/ and sensors/."""
    graph.rename("navigation.Timing", "navigation.DepartureSearch")
    graph.rename("navigation.Ending", "navigation.GettingClear")
    graph.rename("navigation.Explorer", "navigation.LinkImproviser")
    graph.rename("navigation.Listing", "navigation.ExitListing")
    graph.rename("navigation.Request", "navigation.RouteRequest")
    graph.rename("navigation.Meeting", "navigation.GateContact")
    graph.rename("navigation.Progress", "navigation.Unlocked")
    graph.rename("navigation.Outcomes", "navigation.RehearsalCache")
    graph.rename_fields("navigation.ErrandSearch", _meetings="_contacts")
    graph.rename_fields("navigation.Leg", progress="unlocked")
    graph.rename_fields("navigation.NavGraph", explorers="improvising_searches")
    graph.rename_fields("navigation.LinkFollower", _timing="_search")
    for kind in "navigation.SharedSearch", "navigation.NextMoveSearch":
        graph.rename_fields(
            kind, _explorer="_improviser", _exploring="_is_looking", _walls="_enclosure"
        )
    _packable_links_from_1(graph)
    for follower in graph.each("navigation.LinkFollower"):
        follower["_passing"] = next(iter(follower["_passing"].items), None)
    for walker in graph.each("navigation.Careful", "navigation.Planner"):
        walker["_whereabouts"] = SavedNode(
            "navigation.Whereabouts",
            _survey=walker["graph"]["survey"],
            _body=walker["body"],
            _face=walker.fields.pop("_face"),
            place=walker.fields.pop("_place"),
        )
    for surface in graph.each("navigation.Surface"):
        surface["xs"], surface["ys"] = tuple(surface["xs"].items), tuple(surface["ys"].items)
    for survey in graph.each("navigation.Survey"):
        bands: dict[int, SavedNode] = {}
        for x, band in survey["_scanned"].items:
            bands.setdefault(band, SavedNode("set")).items.append(x)
        survey["_scanned"] = SavedNode(
            "defaultdict", SavedNode("code", "set"), *bands, *bands.values()
        )


def _packable_links_from_1(graph: Graph) -> None:
    """Exits were a named tuple, and the known routes to a goal were a plain dict."""
    graph.add_fields("navigation.Link", exits=None)
    graph.rename_fields("navigation.Exits", links="_links")
    for exits in graph.each("navigation.Exits"):
        exits["packed"] = None
        for link in exits["_links"].items:
            link["exits"] = exits
    searches = graph.each("navigation.SharedSearch", "navigation.NextMoveSearch")
    routes = {search["_known_routes"] for search in searches}
    for by_goal in [it["_known_routes"].items for it in graph.each("navigation.NavGraph")]:
        routes.update(by_goal[len(by_goal) // 2 :])
    for route in routes:
        route.fields = {"_links": SavedNode("dict", *route.items), "_packed": ()}
        route.kind, route.items = "navigation.KnownRoutes", []


def _minds_from_1(graph: Graph) -> None:
    """The classes of brain/ and world/effects/."""
    graph.rename("brain.Mind", "brain.BaseMind")
    graph.rename("brain.Doing", "brain.StepRunner")
    graph.rename("brain.Due", "brain.QueuedRule")
    graph.rename("brain.Later", "brain.DelayedEffect")
    graph.rename("world.Runner", "world.EffectRunner")
    graph.drop_fields("brain.View", "leash")


def _world_from_1(graph: Graph) -> None:
    """The classes of world/, character/ and physics/."""
    graph.rename("world.Goal", "world.GoalPost")
    graph.rename("world.Bot", "world.BotDriver")
    graph.rename("world.GoTo", "world.SendTo")
    graph.rename("world.Press", "world.GiveButtons")
    graph.add_fields("sensors.Target", _deck=None)
    for actor in graph.each("world.Actor"):
        defence = actor["defence"].fields
        actor["is_overlooked"] = defence.get("ignored", False) or defence.get("neutral", False)
        for name in "scan", "beams", "touched":
            actor["attack"][name] = actor.fields.pop(name)
    graph.drop_fields("world.Roster", "_level", "warnings")
    graph.rename("world.Edits", "world.CommandHandler")
    graph.rename_fields("world.Simulation", edits="handler")
    for summons in graph.each("world.Summons"):
        roster = summons["_roster"]
        roster["ever_summoned"], roster["_on_teams"] = summons["made"], summons["_on_teams"]
    for kind in "world.Simulation", "world.WorldParts":
        graph.drop_fields(kind, "summons")


_UPGRADES: Final = (_from_1,)
