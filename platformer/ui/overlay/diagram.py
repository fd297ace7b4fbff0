"""What the overlay shows of a frame, as marks for a pen and words to place. Needs no display."""

import math
from functools import cache
from typing import Final, NamedTuple

from platformer.character import buttons
from platformer.character.combat import muzzle_of
from platformer.physics.geometry import around, contains, grown, middle_of, overlap
from platformer.physics.terrain import Terrain
from platformer.sensors.notes import MoveMark
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay import colours
from platformer.ui.overlay.afterimages import Afterimages
from platformer.ui.overlay.marks import Marks, Pen, is_large, lit_rim
from platformer.ui.stage.tween import (
    Tween,
    body_box,
    paired,
    platform_outline,
    same_but_for_characters,
)
from platformer.units import TICK, Box, Point
from platformer.world.frame import ActorFrame, Cone, Frame, Mind
from platformer.world.level import Level
from platformer.world.things.door import Door, Switch
from platformer.world.watching.lookup import FrameTerrain, settings_of, standings

LAYERS: Final = (
    *("cones", "rays", "scans", "labels", "reasons"),
    *("arcs", "routes", "shapes", "noises"),
)

_IN_FOCUS: Final = 5  # the nearest enemies are drawn in full, and a crowd beyond them lightly
_EXPLAINED: Final = 3  # the nearest have their reasons written out
_TAGGED: Final = 24  # the nearest have their state and buttons over their heads
_LONGEST_STATE: Final = 24  # letters in a tag
_REACH: Final = 10  # tiles beyond the view, from which an enemy's marks may come into it
_HAIR: Final = 1e-3  # tiles; enough to miss the endless walls at the level's sides
_ARROWS: Final = {buttons.LEFT: "◄", buttons.RIGHT: "►", buttons.UP: "▲", buttons.DOWN: "▼"}


class StateTag(NamedTuple):
    """The words over a character."""

    actor: ActorFrame
    body: Box
    at: Point  # the middle of its lower edge
    title: str  # its state and its buttons; empty if that layer is off
    colour: Colour
    explained: bool  # whether its reason is written beneath
    team: Colour | None  # only where there is more to know than "the player against the rest"


class Note(NamedTuple):
    """A word or two at a place, such as why a rehearsal failed there."""

    text: str
    at: Point
    colour: Colour


@cache
def _held(held: buttons.Buttons) -> str:
    down = [button for button in buttons.BUTTONS if held & button.bit]
    down.sort(key=lambda button: button.bit not in _ARROWS)
    return " ".join(_ARROWS.get(button.bit, button.name.lower()) for button in down)


class Diagram:
    """`show` it every frame, and `sketch` it when there is a picture to make."""

    def __init__(self, level: Level, pen: Pen) -> None:
        self.layers = set(LAYERS) - {"shapes"}
        self.selected: str | None = None
        self.marks = Marks(pen)
        self.tags: list[StateTag] = []  # made by the last `sketch`, the most important first
        self.notes: list[Note] = []
        self._frames: tuple[Frame, Frame] | None = None
        self._level, self.palette = level, colours.Palette(level)
        self._built: FrameTerrain | None = None  # only once it is needed
        self._afterimages = Afterimages()

    def switch(self, layer: str, on: bool) -> None:
        self.layers = self.layers | {layer} if on else self.layers - {layer}

    def show(self, level: Level, frame: Frame) -> None:
        if level is not self._level:
            if not same_but_for_characters(level, self._level):
                self._built = None
            self._level, self.palette = level, colours.Palette(level)
        self._frames = paired(self._frames, frame)
        if self._frames[0] is frame:
            self._afterimages = Afterimages()
        self._afterimages.add(frame)

    def tween(self, blend: float = 1.0) -> Tween | None:
        """`blend` of the way from the frame before to the latest. None before the first."""
        return Tween(*self._frames, blend) if self._frames else None

    def box_of(self, actor: ActorFrame, tween: Tween) -> Box:
        return body_box(settings_of(self._level, actor), *tween.place(actor))

    def sketch(self, tween: Tween, view: Box, pixel: float) -> None:
        """`view` is the tiles that can be seen, and `pixel` the size of one in tiles."""
        self._tween, self._view, self.marks.pixel = tween, view, pixel
        self._actors = {actor.id: actor for actor in tween.frame.actors}
        self._bodies: dict[str, Box] = {}
        self.notes = []
        self._afterimages.catch_up()
        nearby = self._nearby()
        if "shapes" in self.layers:
            self._draw_shapes()
        if "routes" in self.layers:
            self._draw_wiring()
            self._draw_triggers()
        if "noises" in self.layers:
            self._draw_noises()
        for rank, actor in reversed(list(enumerate(nearby))):
            if actor.mind:
                self._draw_mind(actor, actor.mind, rank)
        if "scans" in self.layers:
            self._draw_attacks()
        # A player that a bot drives has a mind, and so may be in `nearby` already.
        tagged = {actor.id: actor for actor in (*nearby[:_TAGGED], tween.frame.actors[0])}
        seen = filter(self._is_in_view, tagged.values())
        self.tags = [self._tag(actor, rank) for rank, actor in enumerate(seen)]
        self.notes.reverse()  # they were made from the furthest enemy to the nearest

    @property
    def _terrain(self) -> Terrain:
        self._built = self._built or FrameTerrain(self._level)
        return self._built.show(self._tween.frame)

    def _body(self, actor: ActorFrame) -> Box:
        if actor.id not in self._bodies:
            self._bodies[actor.id] = self.box_of(actor, self._tween)
        return self._bodies[actor.id]

    def _middle(self, actor: ActorFrame) -> Point:
        return middle_of(self._body(actor))

    def _is_in_view(self, actor: ActorFrame) -> bool:
        return overlap(self._view, self._body(actor))

    def _nearby(self) -> list[ActorFrame]:
        """The actors near the view that have a mind: the selected one, then the nearest."""
        actors, centre = self._tween.frame.actors, middle_of(self._view)
        if self._is_in_view(actors[0]):
            centre = actors[0].x, actors[0].y
        left, bottom, right, top = grown(self._view, _REACH)
        return sorted(
            (a for a in actors if a.mind and left < a.x < right and bottom < a.y < top),
            key=lambda a: (a.id != self.selected, a.health <= 0, math.dist((a.x, a.y), centre)),
        )

    def _draw_mind(self, actor: ActorFrame, mind: Mind, rank: int) -> None:
        layers, marks, bold = self.layers, self.marks, rank < _IN_FOCUS
        if "cones" in layers and mind.cone:
            self._draw_cone(actor, mind.cone, rank)
        if "routes" in layers:
            if mind.route:
                marks.route(mind.route, bold)
            if mind.goal and bold:
                marks.goal(*mind.goal)
            if mind.target_at and rank < _TAGGED:
                self._draw_target(actor, mind.target_at, bold)
        if "noises" in layers and actor.id == self.selected and mind.hearing:
            radius = settings_of(self._level, actor).hearing.radius
            marks.dotted_ring(self._tween.place(actor), radius, colours.NOISE)
        if "arcs" in layers:
            self._draw_arcs(actor, mind, rank)
        if "rays" in layers:
            for strength, rays in self._afterimages.rays(actor.id):
                marks.rays(rays, strength, bold)

    def _draw_cone(self, actor: ActorFrame, cone: Cone, rank: int) -> None:
        """Large cones and those from off screen get only stubs, or they would fill the view."""
        x, y = self._tween.place(actor)
        cone = Cone(cone.x + x - actor.x, cone.y + y - actor.y, cone.radius, cone.angle)
        colour = self.palette.state(actor.state)
        selected, large = actor.id == self.selected, rank < _IN_FOCUS and is_large(cone)
        filled = selected or (rank < (1 if large else _IN_FOCUS) and self._is_in_view(actor))
        outlined = selected or (filled and not large)
        if filled:
            self.marks.cone(cone, lit_rim(self._terrain, cone, actor.facing), colour, outlined)
        if not outlined:
            self.marks.cone_stub(cone, actor.facing, colour, 3 if rank < _IN_FOCUS else 1.5)

    def _draw_target(self, actor: ActorFrame, believed: Point, bold: bool) -> None:
        target = self._actors.get(actor.target or "")
        x, y = believed
        end = x, y + (settings_of(self._level, target).body.height / 2 if target else 0)
        self.marks.target(
            self._middle(actor), end, self.palette.teams.get(actor.team, colours.TARGET), bold
        )

    def _draw_arcs(self, actor: ActorFrame, mind: Mind, rank: int) -> None:
        marks, bold = self.marks, rank < _IN_FOCUS
        arcs = list(self._afterimages.arcs(actor.id))
        for strength, arc in arcs if bold else arcs[-1:]:
            marks.rehearsal(arc, strength, bold)
            if arc.cause and rank < _EXPLAINED:
                self.notes.append(Note(arc.cause, arc.points[-1], colours.FAILS))
            colour = faded(colours.FAILS if arc.cause else colours.WORKS, strength)
            for mark in arc.moves if rank == 0 else ():
                if mark.move != "jump":  # which the arc itself shows
                    marks.move_sign(mark, _heading(arc.points, mark), colour, 6)
        if len(mind.path) > 1:
            marks.move(mind.path, bold)
            for mark in mind.moves if bold else ():
                marks.move_sign(mark, _heading(mind.path, mark), colours.TAKEN, 9)
                if mark.move != "jump" and rank < _EXPLAINED:
                    self.notes.append(Note(mark.move.replace("_", " "), mark[1:], colours.TAKEN))

    def _draw_noises(self) -> None:
        marks = self.marks
        for strength, noise in self._afterimages.noises():
            at, colour = (noise.x, noise.y), faded(colours.NOISE, strength)
            if not overlap(around(*at, noise.radius), self._view):
                continue
            marks.ring(at, noise.radius, faded(colour, 1 if noise.heard_by else 0.6), 1.5)
            for listener in filter(None, map(self._actors.get, noise.heard_by[:_TAGGED])):
                marks.dotted(at, ear := self._middle(listener), colour)
                for radius in (7, 12):
                    marks.ring(ear, radius * marks.pixel, colour)
            if noise.heard_by:
                self.notes.append(Note(f"{noise.kind} heard", (at[0], at[1] - 0.9), colours.NOISE))

    def _draw_wiring(self) -> None:
        """A dotted line to each door from its switches and guards, and how each block stands."""
        frame, level = self._tween.frame, self._level
        doors, on = level.having(Door).values(), {it.number for it in frame.things}
        for number, switch in level.having(Switch).items():
            colour = colours.SWITCH if number in on else style.MUTED
            for door in (it for it in doors if it.id in switch.opens):
                self._wire((switch.at[0], switch.at[1] + 0.3), door.box, colour)
        for door in doors:
            for guard in filter(None, map(self._actors.get, door.guards)):
                if guard.health > 0:
                    self._wire(self._middle(guard), door.box, style.MUTED)
        for number, kind, state, progress, _ in frame.things:
            is_block = kind in ("door", "crumbling", "breakable")
            if is_block and overlap(box := level.things[number].bounds(), self._view):
                self.marks.box(box, faded(colours.SWITCH, 0.5 if state == "gone" else 1))
                if state != "gone":
                    self.notes.append(
                        Note(f"{state} {progress:.0%}", middle_of(box), colours.SWITCH)
                    )

    def _draw_triggers(self) -> None:
        """Each box with why it does or does not fire, and the level's marks."""
        for trigger, label, why, is_spent in standings(self._level, self._tween.frame):
            if trigger.box and overlap(trigger.box, self._view):
                left, bottom, right, top = trigger.box
                colour = style.MUTED if is_spent else style.VIOLET
                self.marks.box(trigger.box, colour, 0 if is_spent else 0.08)
                x = (max(left, self._view[0]) + min(right, self._view[2])) / 2
                y = (max(bottom, self._view[1]) + min(top, self._view[3])) / 2
                self.notes.append(Note(f"{label} {why}", (x, y), colour))
        for name, at in self._level.marks.items():
            if contains(self._view, *at):
                self.marks.dot(at, style.VIOLET, 4, bold=True)
                self.notes.append(Note(name, (at[0], at[1] - 0.7), style.VIOLET))

    def _wire(self, start: Point, door: Box, colour: Colour) -> None:
        if overlap(self._view, door) or contains(self._view, *start):
            self.marks.dotted(start, middle_of(door), colour, bold=colour == colours.SWITCH)
            self.marks.dot(middle_of(door), colour, 4, bold=True)

    def _draw_attacks(self) -> None:
        marks = self.marks
        for strength, box in self._afterimages.scans():
            marks.box(box, faded(colours.SCAN, strength), fill=0.3)
        for strength, strike in self._afterimages.strikes():
            at, colour = (strike.x, strike.y), faded(colours.SCAN, strength)
            if strike.to is None:
                marks.ring(at, strike.radius or 0, colour, 3)
            else:
                marks.stroke([at, strike.to], colour, 3, bold=True)
        for actor in self._tween.frame.actors:
            if actor.attack_phase == "windup":
                self._draw_windup(actor)
        for shot in self._tween.shots():
            ahead = shot.x + shot.vx * 6 * TICK, shot.y + shot.vy * 6 * TICK
            marks.ring((shot.x, shot.y), 9 * marks.pixel, colours.SCAN)
            marks.stroke([(shot.x, shot.y), ahead], colours.SCAN, 1.5, bold=True)
            if shot.lands:
                marks.cross(shot.lands, colours.SCAN, bold=True)

    def _draw_windup(self, actor: ActorFrame) -> None:
        """Where a beam or a blast would strike now."""
        settings = settings_of(self._level, actor)
        attack = settings.named_attacks().get(actor.attack_name or "", settings.attack)
        muzzle = muzzle_of(self._body(actor), attack)
        for end in actor.beams:
            self.marks.dotted(muzzle, end, colours.SCAN)
        if attack.kind == "blast":
            self.marks.dotted_ring(muzzle, attack.reach, colours.SCAN)

    def _draw_shapes(self) -> None:
        marks, (left, bottom, right, top) = self.marks, grown(self._view, 1)
        inside = max(left, _HAIR), bottom, min(right, self._level.width - _HAIR), top
        for piece in self._terrain.pieces_in(inside) if inside[0] < inside[2] else ():
            marks.piece(piece.points, piece.kind)
        for platform, pose in zip(self._level.platforms, self._tween.platforms(), strict=False):
            marks.piece(platform_outline(platform, pose), platform.kind)
        for actor in filter(self._is_in_view, self._tween.frame.actors):
            marks.box(self._body(actor), style.ACCENT)

    def _tag(self, actor: ActorFrame, rank: int) -> StateTag:
        left, _, right, top = body = self._body(actor)
        cue = settings_of(self._level, actor).state(actor.state).cue
        has_cue = actor.searching or cue not in (None, "none")
        labelled = "labels" in self.layers
        title = f"{(actor.state or '')[:_LONGEST_STATE].upper()}  {_held(actor.buttons)}".strip()
        is_near = "reasons" in self.layers and rank < _EXPLAINED and actor.health > 0
        return StateTag(
            actor,
            body,
            ((left + right) / 2, top + (1.1 if has_cue else 0.35)),
            title if labelled else "",
            self.palette.state(actor.state),
            explained=actor.mind is not None and (is_near or actor.id == self.selected),
            team=self.palette.teams.get(actor.team) if labelled else None,
        )


def _heading(points: tuple[Point, ...], mark: MoveMark) -> float:
    """Which way across a path goes on from a mark."""
    index = min(range(len(points)), key=lambda n: math.dist(points[n], mark[1:]))
    return points[min(index + 4, len(points) - 1)][0] - points[index][0]
