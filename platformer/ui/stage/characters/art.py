"""The characters, with all that makes their state readable: weapons, flashes, cues and health."""

import math
from collections.abc import Iterable
from operator import attrgetter
from typing import Final
from weakref import WeakValueDictionary

from platformer.brain.knowledge.teams import PLAYER
from platformer.character.body import CLING, DASHING, LADDER
from platformer.ui.assets import Assets
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.shapes import Shapes, stamp
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.characters import cues, warnings, weapons
from platformer.ui.stage.characters.figure import Figure, Stance
from platformer.ui.stage.characters.gear import Gear
from platformer.ui.stage.characters.history import Histories, History
from platformer.ui.stage.characters.stances import (
    SWING_TICKS,
    crawling_stance,
    cue_of,
    fading,
    stance_of,
)
from platformer.ui.stage.particles import Particles
from platformer.ui.stage.teams import DANGER, TeamArt
from platformer.ui.stage.things.doors import GUARDED, add_badge
from platformer.ui.stage.tween import Tween
from platformer.units import TICK, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level
from platformer.world.watching.lookup import settings_of

_FLASH_TICKS: Final = 9
_CUE_TICKS: Final = 30  # the least time for which "!" shows, and a shout
_TUMBLING: Final = 45  # degrees of lean
_MARGIN: Final = 8  # tiles beyond the view, from which a large character or its blow may show
_DEFAULTS: Final = Archetype()
_GHOST: Final[Colour] = (170, 235, 255, 255)
_costume_key: Final = attrgetter("state", "team", "phases", "applied", "summoned")
_SHIELD_SIDES: Final = {"none": (), "front": (1,), "back": (-1,), "all": (1, -1)}


class _Costume:
    """What is drawn the same for a character until its state, team, phases or effects change."""

    def __init__(self, actor: ActorFrame, figure: Figure, teams: TeamArt, is_guard: bool) -> None:
        self.made_for = _costume_key(actor)
        self.figure, self.is_guard = figure, is_guard
        self.colour, self.is_friendly = teams.colour(actor.team), actor.team == PLAYER
        tint = figure.settings.state(actor.state).tint
        self.tint = style.from_hex(tint) if tint else None
        self.shield_sides = _SHIELD_SIDES[figure.settings.defence.block]
        self.full_health, self.shadow = figure.settings.health, _shadow(figure.width)
        outline = teams.badge(actor.team)
        self.badge = outline and cues.team_badge(outline, self.colour)


class CharacterArt:
    """Its methods run for each of hundreds of characters, so what repeats is worked out once."""

    def __init__(self, level: Level, assets: Assets) -> None:
        self._level, self._assets, self._teams = level, assets, TeamArt(level)
        self._guards = level.guards
        # By the identity of their settings, which each holds. Those that nobody wears are freed.
        self._figures = WeakValueDictionary[int, Figure]()
        self._costumes: dict[str, _Costume] = {}  # of those who were last drawn
        self._shooters: dict[int, tuple[Figure, str]] = {}  # with their teams, by the shot's id
        self._others, self._player, self._held = (pictures.Sprites() for _ in range(3))
        self._behind, self._before = Shapes(), Shapes()
        self._gear = Gear(self._before, self._held)

    def draw(
        self,
        camera: Camera,
        tween: Tween,
        histories: Histories,
        particles: Particles,
        flashes: bool,
    ) -> None:
        (left, bottom, right, top), tick = camera.around(_MARGIN), tween.tick
        worn, self._costumes = self._costumes, {}
        speakers = {line.actor for line in tween.frame.speech}
        for actor in reversed(tween.frame.actors):
            if not (left <= actor.x <= right and bottom <= actor.y <= top) and not actor.beams:
                continue
            costume = worn.get(actor.id)
            if costume is None or costume.made_for != _costume_key(actor):
                figure = self._figure(settings_of(self._level, actor))
                costume = _Costume(actor, figure, self._teams, actor.id in self._guards)
            self._costumes[actor.id] = costume
            figure, place = costume.figure, tween.place(actor)
            if actor.attack_phase == "windup":
                warnings.add_warning(self._behind, figure, actor, place, costume.is_friendly)
            if figure.is_hidden:
                continue
            history = histories[actor.id].at(tick)
            if actor.hold is None:
                stance, body = stance_of(figure, actor, history), actor
            else:
                stance = crawling_stance(figure, actor, actor.hold, history)
                body = actor._replace(facing=actor.hold.way)
            self._add_body(body, costume, place, history, stance, flashes)
            if actor.health > 0:
                self._add_arms(actor, costume, place, history, stance)
                self._add_marks(actor, costume, place, history, actor.id in speakers)
        self._add_shots(tween)
        particles.add(self._before, tick)
        for layer in (self._behind, self._others, self._player, self._held, self._before):
            layer.draw()

    def draw_ghosts(self, frame: Frame) -> None:
        self.draw_copies(((actor, 0.45) for actor in frame.actors), _GHOST, frame.tick)
        for shot in frame.shots:
            self._before.disc(shot.x, shot.y, 0.14, faded(_GHOST, 0.7))
        self._before.draw()

    def draw_copies(
        self, poses: Iterable[tuple[ActorFrame, float]], colour: Colour, tick: int
    ) -> None:
        for actor, opacity in poses:
            figure, place = self._figure(settings_of(self._level, actor)), (actor.x, actor.y)
            stance = stance_of(figure, actor, History().at(tick))
            stance.tint = faded(style.WHITE, opacity)
            figure.add(self._others, stance, place, actor.facing)
            figure.add(self._others, stance, place, actor.facing, faded(colour, opacity))
        self._others.draw()

    def _figure(self, settings: Archetype) -> Figure:
        figure = self._figures.get(id(settings))
        if figure is None:
            figure = Figure(settings, self._assets.skin(settings.look.sprite))
            self._figures[id(settings)] = figure
        return figure

    def _add_body(
        self,
        actor: ActorFrame,
        costume: _Costume,
        place: Point,
        history: History,
        stance: Stance,
        flashes: bool,
    ) -> None:
        figure, facing, (x, y) = costume.figure, actor.facing, place
        sprites = self._player if actor.id == PLAYER_ID else self._others
        if actor.mode == DASHING:
            for ticks_ago in (3, 2, 1):
                colour = faded(costume.colour, 0.6 - 0.15 * ticks_ago)
                figure.add(sprites, stance, (x - actor.vx * TICK * ticks_ago, y), facing, colour)
        if actor.invulnerable and actor.health > 0:
            stance.tint = faded(stance.tint, 0.65 + 0.25 * math.sin(history.tick * 0.6) * flashes)
        figure.add(sprites, stance, place, facing)
        if costume.tint:
            figure.add(
                sprites, stance, place, facing, faded(costume.tint, 0.45 * stance.tint[3] / 255)
            )
        if (
            "hit" in history.recent
            and flashes
            and (flash := fading(history.recent["hit"], _FLASH_TICKS))
        ):
            figure.add(sprites, stance, place, facing, faded(style.WHITE, flash**0.5))
        if actor.attack_phase == "windup" and not costume.is_friendly:
            figure.add(sprites, stance, place, facing, faded(DANGER, 0.15 + 0.45 * actor.progress))
        if actor.grounded and actor.health > 0:
            self._behind.stamp(costume.shadow, x, y)

    def _add_arms(
        self, actor: ActorFrame, costume: _Costume, place: Point, history: History, stance: Stance
    ) -> None:
        figure, colour, swung = (
            costume.figure,
            costume.colour,
            history.recent.get("swung", math.inf),
        )
        if swung < SWING_TICKS and actor.attack_phase != "windup":
            spent = int(swung * 2) / 2 / SWING_TICKS  # in steps, since each is a stamp
            slash = weapons.slash(figure.scan(history.last_swing), spent, colour)
            self._before.stamp(slash, *place, actor.facing)
        has_free_hands = actor.mode not in (LADDER, CLING) and abs(stance.lean) < _TUMBLING
        if actor.attack_phase or has_free_hands:
            self._gear.add_weapon(figure, actor, stance, place, colour)
        for side in costume.shield_sides:
            glow = fading(history.since("parried"), _FLASH_TICKS)
            self._gear.add_shield(
                figure, place, side * actor.facing, bool(actor.attack_phase), glow
            )

    def _add_marks(
        self,
        actor: ActorFrame,
        costume: _Costume,
        place: Point,
        history: History,
        is_speaking: bool,
    ) -> None:
        figure, shapes, ages, (x, y) = costume.figure, self._before, history.recent, place
        cue, top = "dazed" if actor.stunned else cue_of(figure, actor), y + figure.height
        if cue != "none":
            cues.add_cue(shapes, cue, (x, top), figure.width, actor.facing, history.tick)
        if actor.id == PLAYER_ID:
            return
        if "shouted" in ages and ages["shouted"] < _CUE_TICKS:
            mouth = x + actor.facing * figure.width * 0.3, y + figure.height * 0.6
            cues.add_shout(shapes, mouth, actor.facing, ages["shouted"] / _CUE_TICKS)
        if actor.health < costume.full_health:
            colour = costume.colour if costume.badge else style.HEART
            shapes.stamp(cues.health_bar(actor.health / costume.full_health, colour), x, top)
        if costume.is_guard:  # it wears the mark of the door that it keeps
            add_badge(shapes, x - 0.62, top + 0.16, 0.2, GUARDED)
        if is_speaking:  # its words take the place of what follows
            return
        alerted = ages.get("alerted", math.inf)
        noticed = cue == "alert" or (alerted < _CUE_TICKS and cue in ("none", "search"))
        if noticed or cue == "search" or actor.searching:
            cues.add_bubble(shapes, (x, top), noticed, alerted)
        elif costume.badge:
            shapes.stamp(costume.badge, x, top + 0.45)

    def _add_shots(self, tween: Tween) -> None:
        """A shot keeps the look that it was fired with, even if its owner changes or goes."""
        shots, earlier, self._shooters = tween.shots(), self._shooters, {}
        owners = {actor.id: actor for actor in tween.frame.actors} if shots else {}
        for shot in shots:
            if shot.id in earlier:
                figure, team = earlier[shot.id]
            elif owner := owners.get(shot.owner):
                figure = self._figure(settings_of(self._level, owner))
                team = owner.team
            else:
                figure, team = self._figure(_DEFAULTS), _DEFAULTS.team
            self._shooters[shot.id], colour = (figure, team), self._teams.colour(team)
            self._gear.add_shot(figure, shot, tween.tick, colour)
            if shot.lands:
                warnings.add_landing_mark(self._before, shot, shot.lands, colour)


@stamp
def _shadow(shapes: Shapes, width: float) -> None:
    shapes.rounded((-0.42 * width, -0.08, 0.42 * width, 0.03), 1, (0, 0, 0, 50))
