"""The overlay's reach layer in a running game: whose it is, and when to work it out again."""

import time
from typing import Final

from platformer import snapshots
from platformer.navigation.rehearsing.rehearsal import is_settled
from platformer.reach.shading import LiveReach
from platformer.ui.draw.canvas import Canvas
from platformer.ui.overlay.overlay import REACH
from platformer.ui.overlay.reach import ReachShading
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.units import clamp
from platformer.world.actor import Actor
from platformer.world.simulation import Simulation

_SLICES: Final = (0.004, 0.02)  # seconds of searching for each drawn frame, at least and at most
_SHARE: Final = 0.2  # of a frame, so that a machine that draws slowly still gets its answers
_SOONEST: Final = 0.2  # seconds from one search to the next, while a slider is dragged


class ReachLayer(Tool):
    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        game.scene.overlay.offers_reach = True
        self.shading, self._canvas = ReachShading(), Canvas()
        self._searched: list[object] = []  # all that the reach depends on
        self._version = 0  # of the terrain, as searched
        self._begun_at = 0.0

    def on_rewind(self, world: Simulation) -> None:
        self._searched = []

    def update(self, seconds: float) -> None:
        world, overlay = self.session.world, self.scene.overlay
        if not (overlay.visible and REACH in overlay.layers):
            self.shading.begin(None)
            self._searched = []
            return
        subject = world.roster.living.get(overlay.selected or world.controlled)
        if subject and time.monotonic() > self._begun_at + _SOONEST and self._is_stale(subject):
            self._begin(subject)
        else:
            self.shading.work(clamp(_SHARE * seconds, *_SLICES), self.game.pointer)

    def _depends_on(self, subject: Actor) -> list[object]:
        """These are compared by identity. A respawn makes a new actor."""
        return [subject, subject.controller, self.session.level, *self.session.waiting]

    def _is_stale(self, subject: Actor) -> bool:
        reach, body = self.shading.reach, subject.body
        if reach is None or [*map(id, self._searched)] != [*map(id, self._depends_on(subject))]:
            return True
        is_on_floor = is_settled(body) and not (body.ground and body.ground.obstacle.mover)
        has_changed = reach.is_done and self._version != self.session.world.terrain.version
        return is_on_floor and (has_changed or reach.has_left((body.x, body.y)))

    def _begin(self, subject: Actor) -> None:
        session, last = self.session, self.shading.reach
        self._searched, self._version = self._depends_on(subject), session.world.terrain.version
        self._begun_at, maps = time.monotonic(), last.maps if last else None
        try:
            self.shading.begin(LiveReach(session.world, subject.id, session.waiting, maps=maps))
        except snapshots.NotPlain as error:
            self.scene.overlay.layers.discard(REACH)
            self.window.notify(f"There is no reach layer, since {error}", 4, "reach")

    def draw_in_level(self) -> None:
        self.shading.draw(self.scene.camera)

    def draw(self) -> None:
        if self.shading.reach and not self.window.pages.top:
            self._canvas.fit(least=0.8)
            self.shading.add_key(self._canvas, 10, 66)
            self._canvas.draw()
            self.shading.draw_answer(self.scene.camera, self.game.pointer)
