"""The characters, with all that makes their state readable: weapons, flashes, cues and health."""

import math
from typing import Final

from platformer.character.combat import scan_box
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera, within
from platformer.ui.draw.shapes import Shapes, arc_points
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage import weapons
from platformer.ui.stage.effects import Effects
from platformer.ui.stage.figure import SWING_TICKS, Figure, Stance
from platformer.ui.stage.tween import Moment, between
from platformer.units import Box, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level

_FLASH_TICKS: Final = 9
_CUE_TICKS: Final = 30  # the least time for which "!" shows
_GHOST: Final[Colour] = (170, 235, 255, 255)
_AT_REST, _RAISED, _STRUCK = 42, 135, -35  # a weapon's angles


def body_box(settings: Archetype, x: float, y: float) -> Box:
    return x - settings.body.width / 2, y, x + settings.body.width / 2, y + settings.body.height


def _team_colour(actor: str) -> Colour:
    return style.SKY if actor == PLAYER_ID else weapons.DANGER


class Characters:
    def __init__(self, level: Level) -> None:
        self._settings = {spawn.id: spawn.settings for spawn in level.spawns}
        self._figures: dict[str, Figure] = {}
        self._sprites = pictures.Sprites()
        self._behind, self._before = Shapes(), Shapes()

    def figure(self, actor: str) -> Figure:
        if actor not in self._figures:
            self._figures[actor] = Figure(self._settings.get(actor) or Archetype())
        return self._figures[actor]

    def draw(self, camera: Camera, moment: Moment, effects: Effects, flashes: bool) -> None:
        view = camera.around(8)
        for actor in reversed(moment.frame.actors):  # the player is drawn last, in front
            if within(view, actor.x, actor.y):
                self._add_actor(actor, moment.place(actor), moment.tick, effects, flashes)
        for shot in moment.shots():
            is_arrow = self.figure(shot.owner).skin.weapon == "bow"
            weapons.add_shot(self._before, shot, is_arrow, _team_colour(shot.owner))
        effects.add_particles(self._before, moment.tick)
        self._behind.draw()
        self._sprites.draw()
        self._before.draw()

    def draw_ghosts(self, frame: Frame) -> None:
        for actor in frame.actors:
            figure, place = self.figure(actor.id), (actor.x, actor.y)
            stance = figure.stance(actor, frame.tick, Effects())
            stance.tint = faded(style.WHITE, 0.45)
            figure.add(self._sprites, stance, place, actor.facing)
            figure.add(self._sprites, stance, place, actor.facing, faded(_GHOST, 0.45))
        for shot in frame.shots:
            self._before.disc(shot.x, shot.y, 0.14, faded(_GHOST, 0.7))
        self._sprites.draw()
        self._before.draw()

    def _add_actor(
        self, actor: ActorFrame, place: Point, tick: float, effects: Effects, flashes: bool
    ) -> None:
        figure = self.figure(actor.id)
        stance = figure.stance(actor, tick, effects)
        if actor.invulnerable and actor.health > 0:
            stance.tint = faded(stance.tint, 0.65 + 0.25 * math.sin(tick * 0.6) * flashes)
        figure.add(self._sprites, stance, place, actor.facing)
        hurt = 1 - effects.since(actor.id, "hit", tick) / _FLASH_TICKS
        if hurt > 0 and flashes:
            figure.add(self._sprites, stance, place, actor.facing, faded(style.WHITE, hurt**0.5))
        if actor.health <= 0:
            return
        if actor.grounded:
            x, y, half = *place, figure.width * 0.42
            self._behind.rounded((x - half, y - 0.08, x + half, y + 0.03), 1, (0, 0, 0, 50))
        if actor.phase == "windup" and actor.state is not None:
            glow = faded(weapons.DANGER, 0.15 + 0.45 * actor.progress)
            figure.add(self._sprites, stance, place, actor.facing, glow)
        self._add_attack(actor, figure, stance, place, effects.since(actor.id, "swung", tick))
        top = place[0], place[1] + figure.height
        if actor.stunned:
            self._add_stars(top, figure.width, tick)
        if actor.state is not None:
            self._add_health(actor.health, figure.settings.health, top)
            self._add_cue(actor, top, effects.since(actor.id, "alerted", tick))

    def _add_attack(
        self, actor: ActorFrame, figure: Figure, stance: Stance, place: Point, swung: float
    ) -> None:
        attack, shapes, colour = figure.settings.attack, self._before, _team_colour(actor.id)
        windup = actor.progress if actor.phase == "windup" else 0
        if attack.kind == "melee" and (windup or swung < SWING_TICKS):
            scan = scan_box(body_box(figure.settings, *place), actor.facing, attack.reach)
            if not windup:
                weapons.add_slash(shapes, scan, actor.facing, swung / SWING_TICKS, colour)
            elif actor.state is not None:
                self._add_warning(scan, actor.facing, windup)
        raised = min(1, windup * 1.6) * (attack.kind == "melee")
        x = place[0] + actor.facing * (figure.width * (0.33 - 0.2 * raised) + stance.forward)
        y, size = place[1] + figure.height * (0.3 + 0.6 * raised), figure.height / 1.5
        if figure.skin.weapon == "bow":
            aim = -20 * (not actor.phase)
            grip = weapons.Grip(x, place[1] + figure.height * 0.42, actor.facing, aim, size)
            weapons.add_bow(shapes, grip, windup)
        elif attack.kind == "ranged" and windup:
            x = place[0] + actor.facing * figure.width * 0.55
            weapons.add_orb(shapes, x, place[1] + figure.height / 2, 0.05 + 0.17 * windup, colour)
        elif attack.kind == "melee" and figure.skin.weapon != "none":
            grip = weapons.Grip(x, y, actor.facing, _weapon_angle(actor), size)
            (weapons.add_sword if figure.skin.weapon == "sword" else weapons.add_club)(shapes, grip)

    def _add_warning(self, scan: Box, facing: int, progress: float) -> None:
        """Where an enemy's blow will land. It fills as the blow comes."""
        left, bottom, right, top = scan
        unfilled = (right - left) * (1 - progress)
        filled = (left, right - unfilled) if facing > 0 else (left + unfilled, right)
        self._behind.rounded((filled[0], bottom, filled[1], top), 0.15, faded(weapons.DANGER, 0.3))
        self._behind.rounded(scan, 0.15, faded(style.ACCENT, 0.4 + 0.6 * progress), stroke=0.04)

    def _add_stars(self, top: Point, width: float, tick: float) -> None:
        for star in range(3):
            turn = tick * 0.25 + star * math.tau / 3
            x, y = top[0] + width * 0.45 * math.cos(turn), top[1] + 0.09 * math.sin(turn)
            self._before.disc(x, y, 0.07, style.ACCENT)

    def _add_health(self, health: int, full: int, top: Point) -> None:
        if health < full:
            left, y = top[0] - 0.45, top[1] + 0.16
            self._before.line(left, y, left + 0.9, y, faded(style.INK, 0.8), 0.17)
            self._before.line(left, y, left + 0.9 * health / full, y, style.HEART, 0.1)

    def _add_cue(self, actor: ActorFrame, top: Point, alerted: float) -> None:
        """A bubble with "!" when it notices the player, and with "?" when it has lost them."""
        noticed = actor.state == "alert" or alerted < _CUE_TICKS
        if not noticed and not actor.searching:
            return
        size = 1 + 0.5 * max(0, 1 - alerted / 8)
        x, y, shapes = top[0], top[1] + 0.62, self._before
        shapes.disc(x, y, 0.37 * size, style.INK)
        shapes.disc(x, y, 0.32 * size, style.ACCENT if noticed else style.WHITE)
        hook = [*arc_points(0, 0.1, 0.1, 55, -230, step=30), (0, -0.05)]
        mark = [(0, 0.18), (0, -0.02)] if noticed else hook
        width = (0.11 if noticed else 0.075) * size
        shapes.path([(x + u * size, y + v * size) for u, v in mark], style.INK, width)
        shapes.disc(x, y - 0.18 * size, 0.055 * size, style.INK)


def _weapon_angle(actor: ActorFrame) -> float:
    if actor.phase == "windup":
        return between(_AT_REST, _RAISED, min(1, actor.progress * 1.6))
    if actor.phase == "recovery":
        return between(_STRUCK, _AT_REST, actor.progress**3)
    return _AT_REST
