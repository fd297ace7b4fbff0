"""All the characters and shots in view, and pale copies of them."""

from collections.abc import Iterable
from typing import Final
from weakref import WeakValueDictionary

from platformer.ui.assets import Assets
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.characters import warnings
from platformer.ui.stage.characters.figure import Figure
from platformer.ui.stage.characters.history import ActorHistory, Histories
from platformer.ui.stage.characters.puppet import CharacterLayers, Puppet, look_of
from platformer.ui.stage.characters.stances import (
    stance_of,
)
from platformer.ui.stage.particles import Particles
from platformer.ui.stage.teams import TeamArt
from platformer.ui.stage.tween import Tween
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import Level
from platformer.world.watching.lookup import settings_of

_MARGIN: Final = 8  # tiles beyond the view, from which a large character or its blow may show
_DEFAULTS: Final = Archetype()
_GHOST: Final[Colour] = (170, 235, 255, 255)


class CharacterArt:
    def __init__(self, level: Level, assets: Assets) -> None:
        self._level, self._assets, self._teams = level, assets, TeamArt(level)
        self._guards = level.guards
        # A figure holds its settings, so their id stays theirs. One that nobody uses is freed.
        self._figures = WeakValueDictionary[int, Figure]()
        self._puppets: dict[str, Puppet] = {}  # of those who were last drawn
        self._shooters: dict[int, tuple[Figure, str]] = {}  # with their teams, by the shot's id
        self._layers = CharacterLayers()

    def draw(
        self,
        camera: Camera,
        tween: Tween,
        histories: Histories,
        particles: Particles,
        flashes: bool,
    ) -> None:
        (left, bottom, right, top), tick = camera.around(_MARGIN), tween.tick
        layers, earlier, self._puppets = self._layers, self._puppets, {}
        speakers = {line.actor for line in tween.frame.speech}
        for actor in reversed(tween.frame.actors):
            if not (left <= actor.x <= right and bottom <= actor.y <= top) and not actor.beams:
                continue
            puppet = earlier.get(actor.id)
            if puppet is None or puppet.made_for != look_of(actor):
                figure = self._figure(settings_of(self._level, actor))
                puppet = Puppet(layers, actor, figure, self._teams, actor.id in self._guards)
            self._puppets[actor.id] = puppet
            history = histories[actor.id].at(tick)
            puppet.add(actor, tween.place(actor), history, flashes, actor.id in speakers)
        self._add_shots(tween)
        particles.add(layers.in_front, tick)
        layers.draw()

    def draw_ghosts(self, frame: Frame) -> None:
        self.draw_copies(((actor, 0.45) for actor in frame.actors), _GHOST, frame.tick)
        for shot in frame.shots:
            self._layers.in_front.disc(shot.x, shot.y, 0.14, faded(_GHOST, 0.7))
        self._layers.draw()

    def draw_copies(
        self, poses: Iterable[tuple[ActorFrame, float]], colour: Colour, tick: int
    ) -> None:
        for actor, opacity in poses:
            figure, place = self._figure(settings_of(self._level, actor)), (actor.x, actor.y)
            stance = stance_of(figure, actor, ActorHistory().at(tick))
            stance.tint = faded(style.WHITE, opacity)
            figure.add(self._layers.others, stance, place, actor.facing)
            figure.add(self._layers.others, stance, place, actor.facing, faded(colour, opacity))
        self._layers.draw()

    def _figure(self, settings: Archetype) -> Figure:
        figure = self._figures.get(id(settings))
        if figure is None:
            figure = Figure(settings, self._assets.skin(settings.look.sprite))
            self._figures[id(settings)] = figure
        return figure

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
            self._layers.gear.add_shot(figure, shot, tween.tick, colour)
            if shot.lands:
                warnings.add_landing_mark(self._layers.in_front, shot, shot.lands, colour)
