"""Draws an actor's settings round it, so that a slider's effect is seen as it moves."""

from collections.abc import Callable, Sequence
from typing import Final

from platformer.character.combat import scan_box
from platformer.character.settings import AttackSettings
from platformer.sensors.walking import KNEE
from platformer.tuning.abilities import jump_arc
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.shapes import arc_points
from platformer.ui.draw.style import Colour
from platformer.ui.overlay.colours import NOISE, SENSORS
from platformer.ui.stage.tween import body_box
from platformer.units import Box, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame

_MOST_AIR_JUMPS: Final = 5  # more would be out of view


class Gauges:
    """Each method measures from the actor's feet, in tiles, with x the way that it faces."""

    def __init__(self) -> None:
        self._canvas = Canvas()
        self._floor = "", 0.0  # an actor, and the height at which it last stood
        self._arc: tuple[Archetype | None, Sequence[Point]] = None, ()  # settings, and their jump

    def draw(
        self, camera: Camera, actor: ActorFrame, settings: Archetype, page: str, section: str
    ) -> None:
        self._camera, self._actor, self._settings = camera, actor, settings
        self._canvas.fit(least=0.9)
        if actor.grounded or actor.id != self._floor[0]:
            self._floor = actor.id, actor.y
        gauges: dict[str, Callable[[], None]] = {
            "body": self._body,
            "movement": self._moves if section == "moves" else self._jump,
            "vision": self._cones,
            "sensors": self._sensors,
            "behaviour": self._distances,
            "navigation": self._jump,
            "hearing": self._hearing,
            "attack": lambda: self._reach(settings.named_attacks().get(section, settings.attack)),
        }
        if page in gauges:
            gauges[page]()
        self._canvas.draw()

    def _on_canvas(self, point: Point) -> Point:
        actor, scale = self._actor, self._canvas.scale
        x, y = self._camera.to_screen(actor.x + actor.facing * point[0], actor.y + point[1])
        return x / scale, y / scale

    def _path(self, points: list[Point], colour: Colour, label: str = "", at: int = -1) -> None:
        canvas, places = self._canvas, [self._on_canvas(point) for point in points]
        canvas.path(places, style.faded(style.INK, 0.55), 5)
        canvas.path(places, colour, 2.5)
        if label:
            x, y = places[at]
            if points[at][1] < 0:
                y -= 33  # what points down is labelled beneath
            canvas.label(label, x, y + 7, 10, colour, style.PANEL, anchor="center")

    def _box(self, box: Box, colour: Colour, label: str) -> None:
        left, bottom, right, top = box
        middle = ((left + right) / 2, top)
        ring = [middle, (right, top), (right, bottom), (left, bottom), (left, top), middle]
        self._path(ring, colour, label)

    def _body(self) -> None:
        self._box(body_box(self._settings, 0, 0), style.ACCENT, "")

    def _jump(self, air_jumps: int = 0) -> None:
        """From the floor that it last stood on. Each air jump is made at the top of the last."""
        if self._arc[0] is not self._settings:
            self._arc = self._settings, jump_arc(self._settings)
        if not (arc := self._arc[1]):
            return
        apex = max(range(len(arc)), key=lambda index: arc[index][1])
        x, y = 0.0, self._floor[1] - self._actor.y
        for jump in range(air_jumps + 1):
            label, colour = ("air jump", style.SKY) if jump else ("full jump", style.ACCENT)
            self._path([(x + u, y + v) for u, v in arc], colour, label, apex)
            x, y = x + arc[apex][0], y + arc[apex][1]

    def _moves(self) -> None:
        movement, body = self._settings.movement, self._settings.body
        self._jump(min(movement.air_jumps, _MOST_AIR_JUMPS))
        if distance := movement.dash.distance:
            self._path([(0, body.height / 2), (distance, body.height / 2)], style.PINK, "dash")
        if height := movement.wall_jump.height:
            self._path([(-body.width, 0), (-body.width, height)], style.VIOLET, "wall jump")

    def _cones(self) -> None:
        vision, actor = self._settings.vision, self._actor
        eye = actor.mind and actor.mind.cone
        y = eye.y - actor.y if eye else self._settings.body.height / 2
        cones = (vision.chase, "chase", style.WARNING), (vision.calm, "calm", style.SKY)
        for cone, label, colour in cones:
            rim = arc_points(0, y, cone.radius, 0, cone.angle, step=4)
            fan = [self._on_canvas(point) for point in [(0, y), *rim]]
            self._canvas.polygon(fan, style.faded(colour, 0.1))
            outline = rim if cone.angle == 360 else [(0, y), *rim, (0, y)]
            self._path(outline, colour, label, len(outline) // 2)

    def _sensors(self) -> None:
        settings = self._settings
        sensors, front = settings.sensors, settings.body.width / 2
        if settings.movement.flying:
            reach = sensors.feelers.length
            box = -front - reach, -reach, front + reach, settings.body.height + reach
            self._box(box, SENSORS["feeler"], "feelers")
            return
        ledge, gap, wall = (
            sensors.ledge,
            front + sensors.gap.distance,
            front + sensors.wall.distance,
        )
        self._path([(ledge.distance, 0), (-ledge.distance, 0)], SENSORS["ledge"], "ledge")
        rungs = int(sensors.wall.max_height / sensors.wall.spacing)
        for rung in range(0, rungs, rungs // 100 + 1):
            y = settings.movement.step_height + rung * sensors.wall.spacing
            self._path([(front, y), (wall, y)], SENSORS["wall"])
        self._path([(wall, 0), (wall, sensors.wall.max_height)], SENSORS["wall"], "wall")
        self._path([(gap, KNEE), (gap, -sensors.gap.depth)], SENSORS["gap"], "gap")

    def _distances(self) -> None:
        if keep := self._settings.behaviour.keep_distance:
            y = self._settings.body.height / 2
            self._path([(0, y), (keep, y)], style.SKY, "keep_distance")

    def _hearing(self) -> None:
        radius = self._settings.hearing.radius
        for share, label in ((1, "hears"), (0.5, "through rock")) if radius else ():
            rim = arc_points(0, 0, radius * share, 0, 360, step=4)
            self._path(rim, NOISE, label, len(rim) // 2)

    def _reach(self, attack: AttackSettings) -> None:
        body = body_box(self._settings, 0, 0)
        if attack.kind == "contact":
            self._box(body, style.WARNING, "hurts")
        elif attack.kind == "melee":
            self._box(scan_box(body, 1, attack.reach), style.WARNING, "hurts")
        elif attack.kind == "blast":
            rim = arc_points(0, body[3] / 2, attack.reach, 0, 360, step=4)
            self._path(rim, style.WARNING, "hurts", len(rim) // 2)
        else:
            self._range(body, attack.reach, style.WARNING, "reach")
        if attack.min_reach:
            self._range(body, attack.min_reach, style.SKY, "min_reach")

    def _range(self, body: Box, reach: float, colour: Colour, label: str) -> None:
        rim = arc_points(0, body[3] / 2, body[2] + reach, 0, 180, step=4)
        self._path(rim, colour, label, len(rim) // 2)
