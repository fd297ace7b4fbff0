"""The characters, with all that makes their state readable: weapons, flashes, cues and health."""

import math
from typing import Final

from platformer.character.combat import scan_box
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera, within
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.live_assets import Assets
from platformer.ui.overlay.outlines import body_box
from platformer.ui.stage import cues, weapons
from platformer.ui.stage.effects import Effects
from platformer.ui.stage.figure import Figure, Stance
from platformer.ui.stage.gear import Gear
from platformer.ui.stage.stances import SWING_TICKS, stance_of
from platformer.ui.stage.tween import Moment
from platformer.units import Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level

_FLASH_TICKS: Final = 9
_CUE_TICKS: Final = 30  # the least time for which "!" shows
_GHOST: Final[Colour] = (170, 235, 255, 255)
_DEFAULTS: Final = Archetype()


def _team_colour(actor: str) -> Colour:
    return style.SKY if actor == PLAYER_ID else weapons.DANGER


class Characters:
    def __init__(self, level: Level, assets: Assets) -> None:
        self._assets = assets
        self._settings = {spawn.id: spawn.settings for spawn in level.spawns}
        self._figures: dict[int, Figure] = {}  # by the identity of their settings, which they hold
        self._sprites, self._held = pictures.Sprites(), pictures.Sprites()
        self._behind, self._before = Shapes(), Shapes()
        self._gear = Gear(self._before, self._held)

    def settings(self, actor: ActorFrame) -> Archetype:
        return self._settings.get(actor.id, _DEFAULTS)

    def draw(self, camera: Camera, moment: Moment, effects: Effects, flashes: bool) -> None:
        view = camera.around(8)
        for actor in reversed(moment.frame.actors):  # the player is drawn last, in front
            if within(view, actor.x, actor.y):
                self._add_actor(actor, moment.place(actor), moment.tick, effects, flashes)
        for shot in moment.shots():
            figure = self._figure(self._settings.get(shot.owner, _DEFAULTS))
            self._gear.add_shot(figure, shot, moment.tick, _team_colour(shot.owner))
        effects.add_particles(self._before, moment.tick)
        for layer in (self._behind, self._sprites, self._held, self._before):
            layer.draw()

    def draw_ghosts(self, frame: Frame) -> None:
        for actor in frame.actors:
            figure, place = self._figure(self.settings(actor)), (actor.x, actor.y)
            stance = stance_of(figure, actor, "none", frame.tick, Effects())
            stance.tint = faded(style.WHITE, 0.45)
            figure.add(self._sprites, stance, place, actor.facing)
            figure.add(self._sprites, stance, place, actor.facing, faded(_GHOST, 0.45))
        for shot in frame.shots:
            self._before.disc(shot.x, shot.y, 0.14, faded(_GHOST, 0.7))
        self._sprites.draw()
        self._before.draw()

    def _figure(self, settings: Archetype) -> Figure:
        if id(settings) not in self._figures:
            self._figures[id(settings)] = Figure(settings, self._assets.skin(settings.look.sprite))
        return self._figures[id(settings)]

    def _add_actor(
        self, actor: ActorFrame, place: Point, tick: float, effects: Effects, flashes: bool
    ) -> None:
        figure = self._figure(self.settings(actor))
        stance = stance_of(figure, actor, "none", tick, effects)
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
            cues.add_cue(self._before, "dazed", top, figure.width, actor.facing, tick)
        if actor.state is not None:
            if actor.health < figure.settings.health:
                cues.add_health(
                    self._before, top, actor.health / figure.settings.health, style.HEART
                )
            alerted = effects.since(actor.id, "alerted", tick)
            noticed = actor.state == "alert" or alerted < _CUE_TICKS
            if noticed or actor.searching:
                cues.add_bubble(self._before, top, noticed, alerted)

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
                weapons.add_warning(self._behind, scan, actor.facing, windup)
        self._gear.add_weapon(figure, actor, attack, stance, place, colour)
