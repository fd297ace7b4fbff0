"""The characters, with all that makes their state readable: weapons, flashes, cues and health."""

import math
from typing import Final, NamedTuple

from platformer.character.body import DASHING, LADDER
from platformer.character.combat import scan_box
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera, within
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage import cues, fixtures, weapons
from platformer.ui.stage.effects import Effects
from platformer.ui.stage.figure import Figure, Stance
from platformer.ui.stage.gear import Gear
from platformer.ui.stage.live_assets import Assets
from platformer.ui.stage.outlines import body_box
from platformer.ui.stage.stances import SWING_TICKS, cue_of, stance_of
from platformer.ui.stage.teams import DANGER, Teams
from platformer.ui.stage.tween import Moment
from platformer.units import TICK, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level
from platformer.world.watching.in_force import settings_of

_FLASH_TICKS: Final = 9
_CUE_TICKS: Final = 30  # the least time for which "!" shows, and a shout
_TUMBLING: Final = 45  # degrees of lean
_MOST_FIGURES: Final = 10_000
_DEFAULTS: Final = Archetype()
_GHOST: Final[Colour] = (170, 235, 255, 255)
_SHIELD_SIDES: Final = {"none": (), "front": (1,), "back": (-1,), "all": (1, -1)}


class _Shown(NamedTuple):
    """One character at the moment that is being drawn."""

    actor: ActorFrame
    figure: Figure
    stance: Stance
    place: Point
    tick: float
    effects: Effects

    def since(self, event: str) -> float:
        return self.effects.since(self.actor.id, event, self.tick)

    def add(self, sprites: pictures.Sprites, flat: Colour | None = None) -> None:
        self.figure.add(sprites, self.stance, self.place, self.actor.facing, flat)


class Characters:
    def __init__(self, level: Level, assets: Assets) -> None:
        self._level, self._assets, self._teams = level, assets, Teams(level)
        self._guards = level.guards
        self._figures: dict[int, Figure] = {}  # by the identity of their settings, which they hold
        self._shooters: dict[int, tuple[Figure, str]] = {}  # and their teams, by shot
        self._others, self._player, self._held = (pictures.Sprites() for _ in range(3))
        self._behind, self._before = Shapes(), Shapes()
        self._gear = Gear(self._before, self._held)

    def draw(self, camera: Camera, moment: Moment, effects: Effects, flashes: bool) -> None:
        view, tick = camera.around(8), moment.tick
        for actor in reversed(moment.frame.actors):
            if within(view, actor.x, actor.y):
                figure = self._figure(settings_of(self._level, actor))
                stance = stance_of(figure, actor, tick, effects)
                shown = _Shown(actor, figure, stance, moment.place(actor), tick, effects)
                self._add_body(shown, flashes)
                if actor.health > 0:
                    self._add_arms(shown)
                    self._add_marks(shown)
        self._add_shots(moment)
        effects.add_particles(self._before, tick)
        for layer in (self._behind, self._others, self._player, self._held, self._before):
            layer.draw()

    def draw_ghosts(self, frame: Frame) -> None:
        for actor in frame.actors:
            figure, place = self._figure(settings_of(self._level, actor)), (actor.x, actor.y)
            stance = stance_of(figure, actor, frame.tick, Effects())
            stance.tint = faded(style.WHITE, 0.45)
            figure.add(self._others, stance, place, actor.facing)
            figure.add(self._others, stance, place, actor.facing, faded(_GHOST, 0.45))
        for shot in frame.shots:
            self._before.disc(shot.x, shot.y, 0.14, faded(_GHOST, 0.7))
        self._others.draw()
        self._before.draw()

    def _figure(self, settings: Archetype) -> Figure:
        if id(settings) not in self._figures:
            if len(self._figures) > _MOST_FIGURES:
                self._figures.clear()
            self._figures[id(settings)] = Figure(settings, self._assets.skin(settings.look.sprite))
        return self._figures[id(settings)]

    def _add_body(self, shown: _Shown, flashes: bool) -> None:
        actor, figure, stance, (x, y) = shown.actor, shown.figure, shown.stance, shown.place
        sprites = self._player if actor.id == PLAYER_ID else self._others
        if actor.mode == DASHING:
            for ticks_ago in (3, 2, 1):
                colour = faded(self._teams.colour(shown.actor.team), 0.6 - 0.15 * ticks_ago)
                behind = x - actor.vx * TICK * ticks_ago, y
                figure.add(sprites, stance, behind, actor.facing, colour)
        if actor.invulnerable and actor.health > 0:
            stance.tint = faded(stance.tint, 0.65 + 0.25 * math.sin(shown.tick * 0.6) * flashes)
        shown.add(sprites)
        if tint := figure.state(actor.state).tint:
            shown.add(sprites, faded(style.from_hex(tint), 0.45 * stance.tint[3] / 255))
        if (hurt := 1 - shown.since("hit") / _FLASH_TICKS) > 0 and flashes:
            shown.add(sprites, faded(style.WHITE, hurt**0.5))
        if actor.phase == "windup" and not self._teams.is_friendly(shown.actor.team):
            shown.add(sprites, faded(DANGER, 0.15 + 0.45 * actor.progress))
        if actor.grounded and actor.health > 0:
            half = figure.width * 0.42
            self._behind.rounded((x - half, y - 0.08, x + half, y + 0.03), 1, (0, 0, 0, 50))

    def _add_arms(self, shown: _Shown) -> None:
        actor, figure, place = shown.actor, shown.figure, shown.place
        attack, colour = figure.attack(actor.attack_name), self._teams.colour(shown.actor.team)
        body = body_box(figure.settings, *place)
        if actor.phase == "windup":
            if attack.kind == "melee" and not self._teams.is_friendly(shown.actor.team):
                scan = scan_box(body, actor.facing, attack.reach)
                weapons.add_warning(self._behind, scan, actor.facing, actor.progress)
        elif (swung := shown.since("swung")) < SWING_TICKS:
            reach = figure.attack(shown.effects.last_swing(actor.id)).reach
            scan = scan_box(body, actor.facing, reach)
            weapons.add_slash(self._before, scan, actor.facing, swung / SWING_TICKS, colour)
        has_hands_free = actor.mode != LADDER and abs(shown.stance.lean) < _TUMBLING
        if actor.phase or has_hands_free:
            self._gear.add_weapon(figure, actor, attack, shown.stance, place, colour)
        glow = max(0, 1 - shown.since("parried") / _FLASH_TICKS)
        for side in _SHIELD_SIDES[figure.settings.defence.block]:
            self._gear.add_shield(figure, place, side * actor.facing, bool(actor.phase), glow)

    def _add_marks(self, shown: _Shown) -> None:
        actor, figure, shapes, (x, y) = shown.actor, shown.figure, self._before, shown.place
        cue, top = "dazed" if actor.stunned else cue_of(figure, actor), (x, y + figure.height)
        cues.add_cue(shapes, cue, top, figure.width, actor.facing, shown.tick)
        if actor.id == PLAYER_ID:
            return
        if (shouted := shown.since("shouted")) < _CUE_TICKS:
            mouth = x + actor.facing * figure.width * 0.3, y + figure.height * 0.6
            cues.add_shout(shapes, mouth, actor.facing, shouted / _CUE_TICKS)
        has_badge, colour = (
            self._teams.wears_badge(shown.actor.team),
            self._teams.colour(shown.actor.team),
        )
        if (share := actor.health / figure.settings.health) < 1:
            cues.add_health(shapes, top, share, colour if has_badge else style.HEART)
        if actor.id in self._guards:  # the mark of the door that it keeps
            fixtures.add_badge(shapes, x - 0.62, top[1] + 0.16, 0.2, fixtures.GUARDED)
        alerted = shown.since("alerted")
        noticed = cue == "alert" or (alerted < _CUE_TICKS and cue in ("none", "search"))
        if noticed or cue == "search" or actor.searching:
            cues.add_bubble(shapes, top, noticed, alerted)
        elif has_badge:
            cues.add_badge(
                shapes, self._teams.badge(shown.actor.team, x, top[1] + 0.45, 0.12), colour
            )

    def _add_shots(self, moment: Moment) -> None:
        """One keeps the look that it left with, though its owner may change or go."""
        shots, earlier, self._shooters = moment.shots(), self._shooters, {}
        owners = {actor.id: actor for actor in moment.frame.actors} if shots else {}
        for shot in shots:
            if shot.id in earlier:
                figure, team = earlier[shot.id]
            elif owner := owners.get(shot.owner):
                figure = self._figure(settings_of(self._level, owner))
                team = owner.team
            else:
                figure, team = self._figure(_DEFAULTS), _DEFAULTS.team
            self._shooters[shot.id], colour = (figure, team), self._teams.colour(team)
            self._gear.add_shot(figure, shot, moment.tick, colour)
            if shot.lands:
                weapons.add_landing_mark(self._before, shot, shot.lands, colour)
