"""What the enemies sensed, imagined and chose. Every ray and arc comes from a frame."""

import math
from typing import Final

from platformer.look.bindings import Keymap
from platformer.physics.geometry import overlap
from platformer.physics.terrain import Terrain
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera, within
from platformer.ui.draw.style import faded
from platformer.ui.overlay import geometry
from platformer.ui.overlay.afterimages import Traces
from platformer.ui.overlay.captions import Captions, Legend
from platformer.ui.overlay.cone_shadows import lit_rim
from platformer.ui.stage.characters import body_box
from platformer.ui.stage.props import platform_outline
from platformer.ui.stage.tween import Moment, follows
from platformer.units import TICK, Box
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame, Mind
from platformer.world.level import Level
from platformer.world.terrain import build_terrain

LAYERS: Final = ("cones", "rays", "scans", "labels", "reasons", "arcs", "routes", "shapes")
_LAYER_OF: Final = {f"layer_{number}": layer for number, layer in enumerate(LAYERS, 1)}

_IN_FOCUS: Final = 5  # the nearest enemies are drawn in full, and a crowd beyond them lightly
_EXPLAINED: Final = 3  # the nearest have their reasons written out
_TAGGED: Final = 24
_REACH: Final = 10  # tiles beyond the view, from which an enemy's marks may come into it
_HAIR: Final = 1e-3  # tiles; enough to miss the endless walls at the level's sides
_DEFAULTS: Final = Archetype()


def _ground_of(level: Level) -> object:
    return level.width, level.height, level.tiles, level.polygons, level.platforms


class Overlay:
    def __init__(self, level: Level, keymap: Keymap | None = None) -> None:
        """With a keymap, the legend names the keys that switch layers."""
        self.visible = True
        self.legend = True
        self.layers = set(LAYERS) - {"shapes"}
        self.selected: str | None = None
        self.untagged: str | None = None  # one whose tag would lie under the tuning gauges
        self.bottom_inset = 0.0  # pixels that the legend keeps clear of
        self.panel: Box | None = None  # the inspector's pixels, which captions keep clear of
        self._frames: tuple[Frame, Frame] | None = None
        self._level = level
        self._built: Terrain | None = None
        self._traces, self._marks = Traces(), geometry.Marks()
        self._captions, self._legend = Captions(), Legend(keymap)
        self.set_level(level)

    def set_level(self, level: Level) -> None:
        if _ground_of(level) != _ground_of(self._level):
            self._built = None
        self._level = level
        self._settings = {spawn.id: spawn.settings for spawn in level.spawns}

    def show(self, frame: Frame) -> None:
        last = self._frames[1] if self._frames else None
        continues = follows(last, frame)
        self._frames = last if last and continues else frame, frame
        if not continues:
            self._traces = Traces()
        self._traces.add(frame)

    def on_action(self, action: str) -> bool:
        if action == "overlay":
            self.visible = not self.visible
        elif action in _LAYER_OF:
            layer = {_LAYER_OF[action]}
            self.layers = self.layers ^ layer if self.visible else self.layers | layer
            self.visible = True
        else:
            return False
        return True

    def draw(self, camera: Camera, blend: float = 1.0) -> None:
        if self._frames is None or not (self.visible or self.selected):
            return
        moment = Moment(*self._frames, blend)
        self._marks.pixel = max(1, camera.height / 900) / camera.scale
        self._captions.begin(camera, self.bottom_inset, self.panel)
        if self.visible:
            self._add_layers(camera, moment, moving=blend < 1)
        for actor in moment.frame.actors:
            if actor.id == self.selected:
                self._add_ring(self._box(actor, moment))
        with camera.active():
            self._marks.draw()
        self._captions.draw()
        if self.visible and self.legend:
            bodies = (camera.box_on_screen(self._box(a, moment)) for a in moment.frame.actors)
            self._legend.draw(_LAYER_OF, self.layers, self.bottom_inset, bodies)

    @property
    def _terrain(self) -> Terrain:
        self._built = self._built or build_terrain(self._level)
        return self._built

    def _box(self, actor: ActorFrame, moment: Moment) -> Box:
        return body_box(self._settings.get(actor.id, _DEFAULTS), *moment.place(actor))

    def _add_layers(self, camera: Camera, moment: Moment, moving: bool) -> None:
        view, player = camera.box, moment.frame.actors[0]
        centre = (player.x, player.y) if within(view, player.x, player.y) else (camera.x, camera.y)
        reach = camera.around(_REACH)
        nearby = sorted(
            (a for a in moment.frame.actors if a.mind and within(reach, a.x, a.y)),
            key=lambda a: (a.id != self.selected, a.health <= 0, math.dist((a.x, a.y), centre)),
        )
        if "shapes" in self.layers:
            self._add_shapes(camera, moment)
        if "cones" in self.layers:
            self._terrain.pose(moment.frame.tick)
        for rank, actor in reversed(list(enumerate(nearby))):
            if actor.mind:
                self._add_mind(actor, actor.mind, moment, rank)
        if "scans" in self.layers:
            self._add_attacks(moment)
        seen = [a for a in (*nearby[:_TAGGED], player) if overlap(view, self._box(a, moment))]
        self._add_tags([a for a in seen if a.id != self.untagged], moment, moving)
        for actor in nearby[:_EXPLAINED] if "arcs" in self.layers else ():
            for _, arc in self._traces.arcs(actor.id):
                if arc.cause:
                    self._captions.cause(arc.cause, arc.points[-1])

    def _add_mind(self, actor: ActorFrame, mind: Mind, moment: Moment, rank: int) -> None:
        layers, draw, bold = self.layers, self._marks, rank < _IN_FOCUS
        x, y = moment.place(actor)
        if "cones" in layers and (cone := mind.cone):
            colour = style.STATE_COLOURS.get(actor.state or "", style.WHITE)
            cone = cone._replace(x=cone.x + x - actor.x, y=cone.y + y - actor.y)
            if bold:
                rim = lit_rim(self._terrain, cone, actor.facing)
                draw.cone(cone, rim, colour, foremost=rank == 0)
            else:
                draw.cone_edges(cone, actor.facing, colour)
        if "routes" in layers:
            if mind.route:
                draw.route(mind.route, bold)
            if mind.goal and bold:
                draw.goal(*mind.goal)
        if "arcs" in layers:
            arcs = list(self._traces.arcs(actor.id))
            for strength, arc in arcs if bold else arcs[-1:]:
                draw.rehearsal(arc, strength, bold)
            if len(mind.path) > 1:
                draw.move(mind.path, bold)
        if "rays" in layers:
            for strength, rays in self._traces.rays(actor.id):
                draw.rays(rays, strength, bold)

    def _add_attacks(self, moment: Moment) -> None:
        draw = self._marks
        for strength, box in self._traces.scans():
            draw.rect(box, faded(geometry.SCAN, 0.3 * strength))
            draw.outline(box, faded(geometry.SCAN, strength), 2 * draw.pixel)
        for _, _, x, y, vx, vy, *_ in moment.shots():
            draw.disc(x, y, 9 * draw.pixel, geometry.SCAN, stroke=2 * draw.pixel)
            draw.stroke([(x, y), (x + vx * 6 * TICK, y + vy * 6 * TICK)], geometry.SCAN, 1.5, True)

    def _add_tags(self, actors: list[ActorFrame], moment: Moment, moving: bool) -> None:
        for rank, actor in enumerate(actors):
            near = "reasons" in self.layers and rank < _EXPLAINED and actor.health > 0
            explained = near or actor.id == self.selected
            reason = self._captions.reason(actor, moment.frame.tick, moving) if explained else ""
            left, _, right, top = self._box(actor, moment)
            has_cue = actor.state == "alert" or actor.searching
            head = (left + right) / 2, top + (1.1 if has_cue else 0.35)
            self._captions.tag(actor, head, "labels" in self.layers, reason)

    def _add_shapes(self, camera: Camera, moment: Moment) -> None:
        draw, (left, bottom, right, top) = self._marks, camera.around(1)
        inside = max(left, _HAIR), bottom, min(right, self._level.width - _HAIR), top
        for piece in self._terrain.pieces_in(inside) if inside[0] < inside[2] else ():
            draw.piece(piece.points, piece.kind)
        for platform, pose in zip(self._level.platforms, moment.platforms(), strict=False):
            draw.piece(platform_outline(platform, pose), platform.kind)
        for actor in moment.frame.actors:
            draw.outline(self._box(actor, moment), style.ACCENT, 1.5 * draw.pixel)

    def _add_ring(self, box: Box) -> None:
        left, bottom, right, top = box
        pixel = self._marks.pixel
        for margin, colour, width in ((10, faded(style.INK, 0.6), 4.5), (9, style.WHITE, 2.5)):
            room = margin * pixel
            ring = left - room, bottom - room, right + room, top + room
            self._marks.rounded(ring, room, colour, stroke=width * pixel)
