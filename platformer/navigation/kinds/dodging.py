"""A flier's last check of its buttons, near spikes and moving platforms."""

from typing import Final

from platformer import reasons
from platformer.character.buttons import DOWN, JUMP, LEFT, NONE, RIGHT, Buttons
from platformer.character.outcomes import HARMED
from platformer.navigation.navigator import Navigator
from platformer.units import TICK, ticks

_FORESIGHT: Final = ticks(0.6)  # for a platform, which may come to where it has stopped
_LONGEST_BRAKE: Final = ticks(2)
_ESCAPES: Final = (JUMP, LEFT, RIGHT, DOWN, JUMP | LEFT, JUMP | RIGHT, DOWN | LEFT, DOWN | RIGHT)
_BURSTS: Final = (6, 18, _FORESIGHT)  # ticks for which an escape is held


def dodge(navigator: Navigator, wanted: Buttons, tick: int) -> Buttons:
    """The wanted buttons if it could still stop unharmed after them, or else some that are safe."""
    body, controller = navigator.body, navigator.controller
    speed = max(abs(body.vx), abs(body.vy)) + controller.air_grip
    reach = min(controller.stopping_distance(speed, False), speed * 2) + speed * TICK
    near = controller.obstacles.around(body.x, body.y, reach)
    if not near.movers and not (near.spikes and (wanted or body.vx or body.vy)):
        return wanted
    watch = _FORESIGHT if near.movers else 0
    if _is_safe(navigator, wanted, 1, watch, tick):
        return wanted
    navigator.reason = (reasons.DODGING,)
    options = [(wanted & ~(LEFT | RIGHT), 1), (wanted & ~(JUMP | DOWN), 1), (NONE, 1)]
    if navigator.planning.work_left > 0:
        options += [(way, burst) for burst in _BURSTS for way in _ESCAPES]
    for way, burst in options:
        if _is_safe(navigator, way, burst, watch, tick):
            return way
    return NONE


def _is_safe(navigator: Navigator, buttons: Buttons, hold: int, watch: int, tick: int) -> bool:
    """Hold some buttons, let go until it has stopped, and stay until `watch` ticks are up."""
    ghost = navigator.body.copy()
    for n in range(hold + _LONGEST_BRAKE):
        navigator.planning.work_left -= 1
        if navigator.controller.step(ghost, buttons if n < hold else NONE, tick + n) & HARMED:
            return False
        if n >= max(hold, watch) and not (ghost.vx or ghost.vy):
            break
    return True
