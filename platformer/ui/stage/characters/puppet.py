"""One character, with all that makes its state readable: weapons, flashes, cues and health."""

import math
from operator import attrgetter
from typing import Final

from platformer.brain.knowledge.teams import PLAYER
from platformer.character.body import CLING, DASHING, LADDER
from platformer.ui.draw import pictures, style
from platformer.ui.draw.shapes import Shapes, stamp
from platformer.ui.draw.style import faded
from platformer.ui.stage.characters import cues, warnings, weapons
from platformer.ui.stage.characters.figure import Figure, Stance
from platformer.ui.stage.characters.gear import Gear
from platformer.ui.stage.characters.history import ActorHistory
from platformer.ui.stage.characters.stances import (
    SWING_TICKS,
    crawling_stance,
    cue_of,
    fading,
    stance_of,
)
from platformer.ui.stage.teams import DANGER, TeamArt
from platformer.ui.stage.things.doors import GUARDED, add_badge
from platformer.units import TICK, Point
from platformer.world.frame import ActorFrame
from platformer.world.level import PLAYER_ID

_FLASH_TICKS: Final = 9
_CUE_TICKS: Final = 30  # the least time for which "!" shows, and a shout
_TUMBLING: Final = 45  # degrees of lean
_SHIELD_SIDES: Final = {"none": (), "front": (1,), "back": (-1,), "all": (1, -1)}

# What of an actor's frame decides its settings and its colours.
look_of: Final = attrgetter("state", "team", "phases", "applied", "summoned")


class CharacterLayers:
    """What all characters are drawn on. The player's body is never hidden by another's."""

    def __init__(self) -> None:
        self.behind, self.in_front = Shapes(), Shapes()
        self.others, self.player, self._held = (pictures.Sprites() for _ in range(3))
        self.gear = Gear(self.in_front, self._held)

    def draw(self) -> None:
        for layer in (self.behind, self.others, self.player, self._held, self.in_front):
            layer.draw()


class Puppet:
    """It is kept until `look_of` its actor changes, since hundreds are drawn on each frame."""

    def __init__(
        self,
        layers: CharacterLayers,
        actor: ActorFrame,
        figure: Figure,
        teams: TeamArt,
        is_guard: bool,
    ) -> None:
        self.made_for = look_of(actor)
        self._layers, self._figure, self._is_guard = layers, figure, is_guard
        self._sprites = layers.player if actor.id == PLAYER_ID else layers.others
        self._colour, self._is_friendly = teams.colour(actor.team), actor.team == PLAYER
        tint = figure.settings.state(actor.state).tint
        self._tint = style.from_hex(tint) if tint else None
        self._shield_sides = _SHIELD_SIDES[figure.settings.defence.block]
        self._full_health, self._shadow = figure.settings.health, _shadow(figure.width)
        outline = teams.badge(actor.team)
        self._badge = outline and cues.team_badge(outline, self._colour)

    def add(
        self,
        actor: ActorFrame,
        place: Point,
        history: ActorHistory,
        flashes: bool,
        is_speaking: bool,
    ) -> None:
        figure, self._place, self._history = self._figure, place, history
        if actor.attack_phase == "windup":
            warnings.add_warning(self._layers.behind, figure, actor, place, self._is_friendly)
        if figure.is_hidden:
            return
        if actor.hold is None:
            stance, facing = stance_of(figure, actor, history), actor.facing
        else:
            stance, facing = crawling_stance(figure, actor, actor.hold, history), actor.hold.way
        self._add_body(actor, stance, facing, flashes)
        if actor.health > 0:
            self._add_arms(actor, stance)
            self._add_marks(actor, is_speaking)

    def _add_body(self, actor: ActorFrame, stance: Stance, facing: int, flashes: bool) -> None:
        """Its picture, and over that its shape in each colour that it is washed with."""
        add, sprites, (x, y) = self._figure.add, self._sprites, self._place
        ages = self._history.recent
        if actor.mode == DASHING:
            for ticks_ago in (3, 2, 1):
                colour = faded(self._colour, 0.6 - 0.15 * ticks_ago)
                add(sprites, stance, (x - actor.vx * TICK * ticks_ago, y), facing, colour)
        if actor.invulnerable and actor.health > 0:
            flicker = 0.25 * math.sin(self._history.tick * 0.6) * flashes
            stance.tint = faded(stance.tint, 0.65 + flicker)
        add(sprites, stance, (x, y), facing)
        if self._tint:
            add(sprites, stance, (x, y), facing, faded(self._tint, 0.45 * stance.tint[3] / 255))
        if flashes and "hit" in ages and (hit := ages["hit"]) < _FLASH_TICKS:
            add(
                sprites,
                stance,
                (x, y),
                facing,
                faded(style.WHITE, fading(hit, _FLASH_TICKS) ** 0.5),
            )
        if actor.attack_phase == "windup" and not self._is_friendly:
            add(sprites, stance, (x, y), facing, faded(DANGER, 0.15 + 0.45 * actor.progress))
        if actor.grounded and actor.health > 0:
            self._layers.behind.stamp(self._shadow, x, y)

    def _add_arms(self, actor: ActorFrame, stance: Stance) -> None:
        figure, place, history, layers = self._figure, self._place, self._history, self._layers
        ages, is_winding_up = history.recent, actor.attack_phase == "windup"
        if "swung" in ages and ages["swung"] < SWING_TICKS and not is_winding_up:
            spent = int(ages["swung"] * 2) / 2 / SWING_TICKS  # in steps, since each is a stamp
            slash = weapons.slash(figure.scan(history.last_swing), spent, self._colour)
            layers.in_front.stamp(slash, *place, actor.facing)
        has_free_hands = actor.mode not in (LADDER, CLING) and abs(stance.lean) < _TUMBLING
        if actor.attack_phase or has_free_hands:
            layers.gear.add_weapon(figure, actor, stance, place, self._colour)
        for side in self._shield_sides:
            lowered, glow = bool(actor.attack_phase), fading(history.since("parried"), _FLASH_TICKS)
            layers.gear.add_shield(figure, place, side * actor.facing, lowered, glow)

    def _add_marks(self, actor: ActorFrame, is_speaking: bool) -> None:
        figure, shapes, ages = self._figure, self._layers.in_front, self._history.recent
        x, y = self._place
        cue, top = "dazed" if actor.stunned else cue_of(figure, actor), y + figure.height
        if cue != "none":
            cues.add_cue(shapes, cue, (x, top), figure.width, actor.facing, self._history.tick)
        if actor.id == PLAYER_ID:
            return
        if "shouted" in ages and ages["shouted"] < _CUE_TICKS:
            mouth = x + actor.facing * figure.width * 0.3, y + figure.height * 0.6
            cues.add_shout(shapes, mouth, actor.facing, ages["shouted"] / _CUE_TICKS)
        if actor.health < self._full_health:
            colour = self._colour if self._badge else style.HEART
            shapes.stamp(cues.health_bar(actor.health / self._full_health, colour), x, top)
        if self._is_guard:  # it wears the mark of the door that it keeps
            add_badge(shapes, x - 0.62, top + 0.16, 0.2, GUARDED)
        if is_speaking:  # its words take the place of "!", "?" and its team's badge
            return
        alerted = ages.get("alerted", math.inf)
        noticed = cue == "alert" or (alerted < _CUE_TICKS and cue in ("none", "search"))
        if noticed or cue == "search" or actor.searching:
            cues.add_bubble(shapes, (x, top), noticed, alerted)
        elif self._badge:
            shapes.stamp(self._badge, x, top + 0.45)


@stamp
def _shadow(shapes: Shapes, width: float) -> None:
    shapes.rounded((-0.42 * width, -0.08, 0.42 * width, 0.03), 1, (0, 0, 0, 50))
