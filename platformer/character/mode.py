"""What a move must say of itself to take over a body, as a dash or a climb does."""

from platformer.character.body import Body
from platformer.character.buttons import NONE, Buttons
from platformer.character.handling import Handling
from platformer.character.motion import Near
from platformer.character.riding import ride


class Mode:
    """While `body.special` is its name, it moves the body in place of running and falling.

    It holds no state: all that it remembers is in the body, which rehearsals copy. A blow, a spring
    or spikes end it.
    """

    name = ""
    begun_by: Buttons = NONE  # `choose` is called while one of these is held

    def is_always_asked(self, handling: Handling) -> bool:
        """Whether `choose` must be called on every tick of such a body, whatever is held."""
        return False

    def outdoes_jumps(self, handling: Handling) -> bool:
        """Whether it takes such a body to places that a planner's measured jumps do not reach."""
        return False

    def worth_trying(self, handling: Handling, body: Body) -> list[tuple[Buttons, int]]:
        """What a planner's search should try now: buttons, and ticks to hold them (0 as usual)."""
        return []

    def choose(self, handling: Handling, body: Body, buttons: Buttons, tick: int) -> int:
        """Begin or end the mode, before the body moves. Returns outcome bits."""
        raise NotImplementedError

    def reach(self, handling: Handling, body: Body) -> float:
        """The most tiles from the feet at which `move` may meet terrain in this tick."""
        raise NotImplementedError

    def ride(self, handling: Handling, body: Body, platforms: Near, tick: int) -> bool:
        """Let nearby platforms carry and push the body. Returns False if it is crushed."""
        return ride(body, handling.obstacles, platforms, tick)

    def move(self, handling: Handling, body: Body, buttons: Buttons, near: Near) -> int:
        """Move the body through one tick. Returns outcome bits."""
        raise NotImplementedError
