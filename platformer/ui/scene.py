"""A level and any frame of it, as a picture. The game, the viewer and exports all draw this."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Final, Literal

import arcade

from platformer.content.errors import Problem
from platformer.look.bindings import Keymap
from platformer.physics.geometry import contains, grown, middle_of
from platformer.ui.assets import Assets
from platformer.ui.draw import style
from platformer.ui.draw.camera import SCALE_LIMITS, Camera
from platformer.ui.draw.shapes import Shapes
from platformer.ui.overlay.overlay import WindowOverlay
from platformer.ui.profile import Preferences
from platformer.ui.stage.bubbles import Bubbles
from platformer.ui.stage.characters.art import CharacterArt
from platformer.ui.stage.characters.history import Histories
from platformer.ui.stage.follower import Follower
from platformer.ui.stage.hud import Hud
from platformer.ui.stage.land.backdrop import BackdropArt
from platformer.ui.stage.land.grid import has_thin_floor
from platformer.ui.stage.land.ground import GroundArt
from platformer.ui.stage.land.map_art import MapArt
from platformer.ui.stage.particles import Particles
from platformer.ui.stage.signs import Signs
from platformer.ui.stage.things.art import ThingArt
from platformer.ui.stage.things.items import ItemArt
from platformer.ui.stage.things.platforms import PlatformArt
from platformer.ui.stage.tween import Tween, body_box, paired, same_but_for_characters
from platformer.units import Point, clamp
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import Level
from platformer.world.watching.lookup import settings_of

_VIEW: Final = (22, 15)  # the fewest tiles in view across and up, before any zoom
_CLOSEST: Final = 1.4  # how much a narrow level may be magnified to fill the window
_LEGEND: Final = 0.1  # of the window's height
_PANEL_ROOM: Final = 1.5  # panel widths, from the window's edge to the actor that is followed


class Scene:
    def __init__(
        self, level: Level, keymap: Keymap, preferences: Preferences, assets: Assets
    ) -> None:
        self._keymap, self._preferences, self._assets = keymap, preferences, assets
        self.overlay = WindowOverlay(level, self._keymap)
        self.overlay.visible = False
        self.camera = Camera(0, 0, 1, 1, 1)
        self.follow: str | None = ""  # an actor; empty for whoever has the buttons; None for free
        self.ghosts: Frame | None = None
        self.trail_heads: list[Point] = []  # along the trail that is shown, which panels avoid
        # Pixels that something else covers.
        self.bottom_inset = self.left_inset = self.right_inset = 0.0
        self.signs = True  # whether their words show
        self._frames: tuple[Frame, Frame] | None = None  # the one before, and the latest
        self._follower, self._shapes = Follower(), Shapes()
        self._cut()
        self._natural_scale = 1.0
        self.level = level
        self._build_stage()
        self._build_characters()

    @property
    def notices(self) -> list[Problem]:
        """What could not be drawn as the level asks."""
        return [
            *self._assets.notices(self.level),
            *(self._map_art.notices if self._map_art else ()),
        ]

    @property
    def frame(self) -> Frame:
        """The one that is shown."""
        assert self._frames is not None
        return self._frames[1]

    def set_level(self, level: Level) -> None:
        if level is self.level:
            return
        old, self.level = self.level, level
        if not same_but_for_characters(level, old):
            self._build_stage()
        self._build_characters()

    def show(self, frame: Frame) -> None:
        """Take the next tick's frame. Any other is a cut: particles end and the camera jumps."""
        self._frames = paired(self._frames, frame)
        continues = self._frames[0] is not frame
        self._fit_window()
        if not continues:
            self._cut()
        if subject := self._subject(frame):
            respawned = any(e.type == "respawned" and e.actor == subject.id for e in frame.events)
            move = self._follower.step if continues and not respawned else self._follower.snap
            move(self.level, subject, self._half_view())
            self._aim(subject, 1)
        self._histories.show(frame)
        self._particles.show(frame, self.camera.around(4))
        self.overlay.show(self.level, frame)

    def show_still(self, level: Level, frame: Frame) -> None:
        """Take a frame near the last one that need not follow it. The camera glides there."""
        subject, has_moved = self._subject(frame), frame.tick != self.frame.tick
        self.set_level(level)
        self._frames = frame, frame
        if has_moved:
            self._cut()
        if has_moved and subject:
            self._follower.step(level, subject, self._half_view())
        self.overlay.show(self.level, frame)

    def draw(self, blend: float = 1.0, extras: Iterable[Callable[[], None]] = ()) -> None:
        """Draw the moment that is `blend` of the way from the frame before to the latest.

        The `extras` draw over the level, and under speech, captions and the legend.
        """
        if self._frames is None:
            return
        if self._assets_version != self._assets.version:
            self._build_stage()
            self._build_characters()
        self._fit_window()
        tween = Tween(*self._frames, blend)
        if subject := self._subject(tween.frame):
            self._aim(subject, blend)
        camera = self._shaken(tween.tick)
        self._draw_stage(camera, tween)
        self._bubbles.place_speech(camera, self._speech(tween))
        if self.signs and not self.overlay.selected:  # over coins, but never over a character
            reader = tween.place(subject or tween.frame.actors[0])
            if sign := self._signs.read(tween.frame, reader):
                self._bubbles.draw_sign(camera, sign)
        self._draw_action(camera, tween)
        self.overlay.bottom_inset = self.bottom_inset
        self.overlay.draw(camera, blend, self._bubbles.covered)
        for draw in extras:
            draw()
        self._bubbles.draw_speech()
        self.overlay.draw_words(camera)

    def draw_hud(self, frame: Frame | None = None) -> None:
        """Health, coins and time: by default those of the latest frame."""
        if self._frames:
            self._hud.draw(frame or self._frames[1])

    def draw_copies(self, poses: Iterable[tuple[ActorFrame, float]], colour: style.Colour) -> None:
        """Pale copies of characters, each with its opacity."""
        with self.camera.active():
            self._characters.draw_copies(poses, colour, self.frame.tick)

    def fit(self) -> None:
        """Free the camera, and frame the whole level."""
        self._fit_window()
        self.follow, camera, level = None, self.camera, self.level
        below = self.bottom_inset + self._legend_height()
        free_height = camera.height - below
        camera.scale = clamp(
            min(camera.width / level.width, free_height / level.height), *SCALE_LIMITS
        )
        camera.x = level.width / 2
        camera.y = (camera.height / 2 - below) / camera.scale

    def inset_for(self, frame: Frame, pixels: float, side: Literal["left", "right"]) -> float:
        """How far past the level's edge the camera must go, to clear a panel of that width."""
        x = (self._subject(frame) or frame.actors[0]).x
        to_edge = x if side == "left" else self.level.width - x
        room = min(_PANEL_ROOM * pixels, self.camera.width / 2)
        return max(0, room - to_edge * self.camera.scale)

    def actor_at(self, px: float, py: float) -> str | None:
        """The character at a pixel, or nearly."""
        x, y = self.camera.to_world(px, py)
        slack = 10 / self.camera.scale
        near = []
        for actor in self._frames[1].actors if self._frames else ():
            box = body_box(settings_of(self.level, actor), actor.x, actor.y)
            if contains(grown(box, slack), x, y):
                near.append((abs(actor.x - x) + abs(middle_of(box)[1] - y), actor.id))
        return min(near)[1] if near else None

    def _cut(self) -> None:
        """Forget what earlier frames began."""
        self._histories, self._particles = Histories(), Particles()

    def _build_stage(self) -> None:
        level = self.level
        self._assets_version = self._assets.version
        theme = self._assets.theme(level.theme)
        self._backdrop, self._ground = BackdropArt(theme), GroundArt(level, theme)
        self._map_art = MapArt(level, theme) if level.map else None
        self._has_thin_floor = has_thin_floor(level)
        self._items = ItemArt(level, theme, self._assets)
        self._platforms = PlatformArt(level, theme)
        self._things = ThingArt(level, theme, self._items)
        self._bubbles = Bubbles(level, self._keymap)

    def _build_characters(self) -> None:
        self._characters = CharacterArt(self.level, self._assets)
        self._hud, self._signs = Hud(self.level, self._items), Signs(self.level)

    def _speech(self, tween: Tween) -> Iterator[tuple[Point, str]]:
        """Each bubble moves as smoothly as its speaker does."""
        for line in tween.frame.speech:
            actor = tween.frame.actor(line.actor)
            x, y = tween.place(actor) if actor else (line.x, line.y)
            yield (x, y + line.y - actor.y if actor else y), line.text

    def _subject(self, frame: Frame) -> ActorFrame | None:
        if self.follow is None:
            return None
        wanted = self.follow or frame.controlled
        return frame.actor(wanted) or frame.actors[0]

    def _fit_window(self) -> None:
        """Follow the window's size, keeping any zoom."""
        camera = self.camera
        camera.width, camera.height = (max(1, side) for side in arcade.get_window().size)
        usual = min(camera.width / _VIEW[0], camera.height / _VIEW[1])
        natural = clamp(camera.width / self.level.width, usual, usual * _CLOSEST)
        camera.scale *= natural / self._natural_scale
        self._natural_scale = natural

    def _legend_height(self) -> float:
        return _LEGEND * self.camera.height if self.overlay.visible and self.overlay.legend else 0

    def _covered_below(self) -> float:
        """The pixels hidden at the bottom. The legend counts only if it would hide a thin floor."""
        return self.bottom_inset + self._has_thin_floor * self._legend_height()

    def _half_view(self) -> Point:
        """Half the size, in tiles, of the part of the view that nothing covers."""
        camera = self.camera
        width, height = (
            camera.width - self.left_inset - self.right_inset,
            camera.height - self._covered_below(),
        )
        return max(1, width) / camera.scale / 2, max(1, height) / camera.scale / 2

    def _aim(self, subject: ActorFrame, blend: float) -> None:
        camera = self.camera
        x, y = self._follower.centre(self.level, subject, self._half_view(), blend)
        camera.x = x + (self.right_inset - self.left_inset) / 2 / camera.scale
        camera.y = y - self._covered_below() / 2 / camera.scale

    def _shaken(self, tick: float) -> Camera:
        """The camera with screen shake added, kept from showing anything outside the level."""
        if not self._preferences.shake or self.follow is None:
            return self.camera
        dx, dy = self._particles.shake(tick)
        left, _, right, _ = self.camera.box
        dx = clamp(dx, min(0, -left), max(0, self.level.width - right))
        return replace(self.camera, x=self.camera.x + dx, y=self.camera.y + abs(dy))

    def _draw_stage(self, camera: Camera, tween: Tween) -> None:
        art, seconds = self._map_art, tween.seconds
        if art and art.background:
            arcade.get_window().ctx.active_framebuffer.clear(color=(*art.background, 255))
        else:
            self._backdrop.draw(camera, seconds)
        if not art:
            self._backdrop.draw_motes(camera, seconds)
        with camera.active():
            if art:
                art.draw(camera, seconds)
            else:
                self._ground.draw_scenery(camera)
                self._ground.draw_liquid(camera, seconds)
                self._ground.draw(camera)
            self._draw_outside(camera)
            self._platforms.draw(camera, tween)
            self._things.draw(camera, tween)

    def _draw_action(self, camera: Camera, tween: Tween) -> None:
        with camera.active():
            self._characters.draw(
                camera, tween, self._histories, self._particles, self._preferences.flashes
            )
            if self._map_art:
                self._map_art.draw_front(camera, tween.seconds)
            if self.ghosts:
                self._characters.draw_ghosts(self.ghosts)

    def _draw_outside(self, camera: Camera) -> None:
        """Darken whatever shows beyond the level's sides, which are walls, and below it."""
        left, bottom, right, top = camera.box
        width, dark = self.level.width, style.faded(style.INK, 0.88)
        for box in ((left, bottom, 0, top), (width, bottom, right, top), (0, bottom, width, 0)):
            if box[2] - box[0] > 0.01 and box[3] - box[1] > 0.01:
                self._shapes.rect(box, dark)
        self._shapes.draw()
