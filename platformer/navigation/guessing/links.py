"""A way from one place to another. It is a guess until a rehearsal proves it."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Final, Literal

from platformer.navigation.places.nodes import Foothold, Node, Support, node_at
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.move import Move
from platformer.state import Packable
from platformer.units import Box, Point

_LINK_WIDTH: Final = 21  # values that `Link.pack` gives

LinkKind = Literal[
    "walk",  # along one place
    "leap",  # off or onto an end of a surface
    "around",  # out from under a ledge, and back onto it
    "through",  # a one-way floor
    "scale",  # a wall, by wall jumps
    "climb",  # between a ladder and a place that it touches
    "swing",  # between a ladder and a place that it does not
    "stones",  # by way of springs or crumbling floors
    "ride",  # on or off a moving platform
    "found",  # by a search of the buttons
]


class Link(Packable):
    """What is guessed of one way, and what rehearsals have shown of it so far.

    Whoever changes a link of the graph calls `note_change`. A new field also goes in `pack` and
    `unpack`.
    """

    __slots__ = (
        "attempt", "banned_until", "begin", "candidates", "doubted", "drop", "end", "exits",
        "failures", "gone", "kind", "listed", "move", "node", "onto", "penalty", "seconds",
        "source", "stones", "timed", "way",
    )  # fmt: skip

    def __init__(
        self, kind: LinkKind, source: Support, begin: Point, onto: Support, end: Point, way: int = 0
    ) -> None:
        self.kind: LinkKind = kind
        self.way = way
        self.source, self.begin = source, begin
        self.onto, self.end = onto, end
        self.node = node_at(onto, end[0])
        self.stones: tuple[Surface, ...] = ()
        self.drop = begin[1] - end[1]  # tiles; the deepest fall on the way
        self.seconds = 0.0  # that the move takes
        self.move: Move | None = None  # the one that proved it
        self.listed = 0  # how many of its candidate moves have been worked out
        self.candidates: tuple[Move, ...] = ()  # those of them that are still untried
        self.attempt: MoveAttempt | None = None  # the rehearsal of one, while that lasts
        self.failures = 0
        self.penalty = 0.0  # seconds, by which searches put it off until it is proved
        self.doubted: bool | None = None  # terrain seems to be in the way; None if not looked at
        self.timed = kind == "ride"  # a moving platform comes near, so the moment matters
        self.banned_until = 0.0  # a tick
        self.gone = False  # the terrain round it has changed
        self.exits: Exits | None = None  # those that it is one of, unless the graph never had it

    @staticmethod
    def along(place: Support, begin: Point, end: Point) -> "Link":
        """A walk, or on a ladder a climb, between two points of one place."""
        return Link("walk", place, begin, place, end)

    def note_change(self) -> None:
        if self.exits is not None:
            self.exits.packed = None

    def recipe(self) -> tuple[Any, ...] | None:
        return None if self.exits is None else (self.exits, self.exits.links.index(self))

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Link":
        link: Link = arguments[0].links[arguments[1]]
        return link

    def pack(self) -> tuple[Any, ...]:
        """Its fields with no tuple among them, unless it has stones or candidates."""
        return (
            self.kind, self.source, *self.begin, self.onto, *self.end, self.way,
            self.stones or None, self.candidates or None, self.drop, self.seconds, self.move,
            self.listed, self.attempt, self.failures, self.penalty, self.doubted, self.timed,
            self.banned_until, self.gone,
        )  # fmt: skip

    @staticmethod
    def unpack(row: tuple[Any, ...], exits: "Exits") -> "Link":
        kind, source, x0, y0, onto, x1, y1, way, stones, candidates, *rest = row
        link = Link(kind, source, (x0, y0), onto, (x1, y1), way)
        link.stones, link.candidates, link.exits = stones or (), candidates or (), exits
        link.drop, link.seconds, link.move, link.listed, link.attempt, link.failures = rest[:6]
        link.penalty, link.doubted, link.timed, link.banned_until, link.gone = rest[6:]
        return link


class Exits(Packable):
    """The links from one node.

    They are most of what a planner learns, and few of them are in use at any moment. So a copy or
    a save holds them as one flat tuple, which is unpacked when they are next wanted. The tuple is
    kept until a link changes, and copies share it.
    """

    __slots__ = ("_links", "box", "near", "packed")

    def __init__(self, near: tuple[Foothold, ...], box: Box, packed: tuple[Any, ...] = ()) -> None:
        self.near = near  # the other places that were looked at
        self.box = box  # no change of terrain outside it could alter the links
        self.packed: tuple[Any, ...] | None = packed
        self._links: list[Link] | None = None

    @property
    def links(self) -> list[Link]:
        if self._links is None:
            self._links = [Link.unpack(row, self) for row in _rows(self.packed or (), _LINK_WIDTH)]
        return self._links

    def add(self, links: Iterable[Link]) -> None:
        for link in links:
            self.links.append(link)
            link.exits, self.packed = self, None

    def recipe(self) -> tuple[Any, ...]:
        if self.packed is None:
            self.packed = tuple([value for link in self.links for value in link.pack()])
        return self.near, self.box, self.packed


class KnownRoutes(Packable):
    """For each node that a route to one goal has passed, the link that the route took next.

    A copy or a save names each link by its recipe, so that its exits need not be unpacked.
    """

    __slots__ = ("_links", "_packed")

    def __init__(self, packed: tuple[Any, ...] = ()) -> None:
        self._packed = packed  # a node, and then a link's recipe or else the link and None
        self._links: dict[Node, Link] | None = None

    @property
    def links(self) -> dict[Node, Link]:
        if self._links is None:
            self._links = {
                (place, zone, with_moves): link if n is None else Link.from_recipe(link, n)
                for place, zone, with_moves, link, n in _rows(self._packed, 5)
            }
        return self._links

    def recipe(self) -> tuple[Any, ...]:
        if self._links is None:
            return (self._packed,)
        rows = [(*node, *(link.recipe() or (link, None))) for node, link in self._links.items()]
        return (tuple(chain.from_iterable(rows)),)


def _rows(values: tuple[Any, ...], width: int) -> list[tuple[Any, ...]]:
    return [values[n : n + width] for n in range(0, len(values), width)]
