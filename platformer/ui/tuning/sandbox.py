"""Keys that stage a scene: spawn, teleport, cheat and take over. Each is a recorded command."""

from typing import Final

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.tools.tool import Actions, RunningGame, Tool
from platformer.wording import listed, shortened
from platformer.world.archetype import archetype_name
from platformer.world.commands import Cheat, TakeOver, Teleport
from platformer.world.level import PLAYER_ID

_RIGHT_OF_HUD: Final = 300  # pixels


class Sandbox(Tool):
    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._workspace = self.window.workspace
        self._canvas = Canvas()

    def actions(self) -> Actions:
        return {
            "spawn": self._spawn,
            "next_archetype": self._choose_next,
            "teleport": lambda: self.session.send(Teleport(to=self.game.pointed_spot)),
            "invulnerable": lambda: self._toggle("invulnerable"),
            "unseen": lambda: self._toggle("unseen"),
            "take_over": self._take_over,
        }

    def draw(self) -> None:
        """Say what is out of the ordinary, and the key that ends it."""
        frame, label = self.scene.frame, self.window.bindings.label
        unsaved = () if self._workspace.panel_open else self._workspace.tuning
        names = shortened(listed(map(archetype_name, unsaved), 3), 48, "…")
        notes = {
            "invulnerable": frame.invulnerable and "Invulnerable",
            "unseen": frame.unseen and "Unseen",
            "take_over": frame.controlled != PLAYER_ID and f"You are {frame.controlled[:24]}",
            "tuning": names and f"Unsaved: {names}",
        }
        if texts := [f"{note} [{label(action)}]" for action, note in notes.items() if note]:
            canvas = self._canvas
            top = canvas.fit(least=0.8)[1] - 10
            for line, text in enumerate(texts, 1):
                canvas.label(text, _RIGHT_OF_HUD, top - 22 * line, 10, style.INK, style.ACCENT)
            canvas.draw()

    def _spawn(self) -> None:
        if len(self.edits.members) > limits.ENEMIES:
            raise BadInput(Problem("", f"A level holds at most {limits.ENEMIES:,} enemies"))
        at = self.game.pointed_spot
        facing = -1 if self.scene.frame.actors[0].x < at[0] else 1
        name = self.edits.add_enemy(self._workspace.to_spawn, at, facing)
        self.edits.apply_to(self.session)
        key = self.window.bindings.fill("{next_archetype}")
        self.window.notify(f"Spawned {name}. {key} chooses another archetype", 2, "spawn")

    def _choose_next(self) -> None:
        names, last = self.edits.archetypes().names, self._workspace.to_spawn
        self._workspace.to_spawn = name = next((it for it in names if it > last), names[0])
        self.window.notify(self.window.bindings.fill("{spawn} spawns: ") + name, 2, "spawn")

    def _toggle(self, name: str) -> None:
        session = self.session
        waiting = (command for command in reversed(session.waiting) if isinstance(command, Cheat))
        now = next(waiting, session.world.cheat)
        session.send(now.model_copy(update={name: not getattr(now, name)}))

    def _take_over(self) -> None:
        frame, chosen = self.scene.frame, self.scene.overlay.selected
        living = {actor.id for actor in frame.actors[1:] if actor.health}
        if chosen and chosen in living and chosen != frame.controlled:
            self.session.send(TakeOver(actor=chosen))
        elif frame.controlled != PLAYER_ID:
            self.session.send(TakeOver(actor=PLAYER_ID))
        else:
            self.window.notify("Click an enemy first, to take over its buttons")
