"""Keys that stage a scene: spawn, teleport, cheat and take over. Each is a recorded command."""

from collections.abc import Callable
from typing import Final

from platformer.content import limits
from platformer.content.errors import BadInput
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.ui.tuning.context import apply, edits_of, state_of
from platformer.units import Point, clamp
from platformer.world.archetype import archetype_name
from platformer.world.commands import Cheat, TakeOver, Teleport
from platformer.world.level import PLAYER_ID

NO_FILES: Final = "This level's files cannot be read, so it cannot be changed"
_RIGHT_OF_HUD: Final = 300  # pixels


class Sandbox(Tool):
    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._edits, self._state = edits_of(game), state_of(game)
        self._canvas = Canvas()

    def on_action(self, action: str) -> bool:
        actions: dict[str, Callable[[], None]] = {
            "spawn": self._spawn,
            "next_archetype": self._choose_next,
            "teleport": lambda: self.game.session.send(Teleport(to=self._under_pointer())),
            "invulnerable": lambda: self._toggle("invulnerable"),
            "unseen": lambda: self._toggle("unseen"),
            "take_over": self._take_over,
        }
        if action in actions:
            actions[action]()
        return action in actions

    def draw(self) -> None:
        """Say what is out of the ordinary, and the key that ends it."""
        frame, label = self.game.scene.frame, self.game.window.bindings.label
        unsaved = [] if self._state.panel_open else list(map(archetype_name, self._state.drafts))
        names = ", ".join(unsaved[:3])[:48] + ", …" * (len(unsaved) > 3)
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

    def _under_pointer(self) -> Point:
        x, y = self.game.pointer
        return round(clamp(x, 0, self.game.session.world.level.width), 2), round(max(y, 0), 2)

    def _spawn(self) -> None:
        game, edits = self.game, self._edits
        if edits is None:
            game.window.notify(NO_FILES)
        elif len(edits.members) > limits.ENEMIES:
            game.window.notify(f"A level holds at most {limits.ENEMIES:,} enemies")
        else:
            at = self._under_pointer()
            facing = -1 if game.scene.frame.actors[0].x < at[0] else 1
            try:
                name = edits.add_enemy(self._state.to_spawn, at, facing)
            except BadInput as error:
                game.window.notify(str(error.problems[0]), 8)
            else:
                apply(game, edits)
                others = game.window.bindings.fill("{next_archetype}")
                game.window.notify(
                    f"Spawned {name}. {others} chooses another archetype", 2, "spawn"
                )

    def _choose_next(self) -> None:
        state, window = self._state, self.game.window
        if self._edits is None:
            window.notify(NO_FILES)
            return
        names = self._edits.archetypes().names
        state.to_spawn = next((name for name in names if name > state.to_spawn), names[0])
        window.notify(window.bindings.fill("{spawn} spawns: ") + state.to_spawn, 2, "spawn")

    def _toggle(self, name: str) -> None:
        session = self.game.session
        waiting = (command for command in reversed(session.waiting) if isinstance(command, Cheat))
        now = next(waiting, session.world.cheat)
        session.send(now.model_copy(update={name: not getattr(now, name)}))

    def _take_over(self) -> None:
        game = self.game
        frame, chosen = game.scene.frame, game.scene.overlay.selected
        living = {actor.id for actor in frame.actors[1:] if actor.health}
        if chosen and chosen in living and chosen != frame.controlled:
            game.session.send(TakeOver(actor=chosen))
        elif frame.controlled != PLAYER_ID:
            game.session.send(TakeOver(actor=PLAYER_ID))
        else:
            game.window.notify("Click an enemy first, to take over its buttons")
