"""How a level's triggers stand in a frame, in words: for `explain` and the overlay."""

from collections.abc import Iterator
from typing import NamedTuple

from platformer.physics.geometry import overlap
from platformer.world.frame import Frame
from platformer.world.level import Level
from platformer.world.things.trigger import Trigger
from platformer.world.watching.in_force import settings_of


class Standing(NamedTuple):
    trigger: Trigger
    label: str  # such as "trigger 2"
    why: str  # it fires on this tick, or does not
    is_spent: bool


def standings(level: Level, frame: Frame) -> Iterator[Standing]:
    counts = {it.number: int(it.progress) for it in frame.things if it.kind == "trigger"}
    firings = [it.cause or "" for it in frame.events if it.type == "triggered"]
    unmet, player = dict(frame.unmet), frame.actors[0]
    size = settings_of(level, player).body
    body = player.x - size.width / 2, player.y, player.x + size.width / 2, player.y + size.height
    for index, (number, trigger) in enumerate(level.having(Trigger).items()):
        label, fired = trigger.script(index).label, counts.get(number, 0)
        is_spent = 0 < trigger.times <= fired
        if firing := next((it for it in firings if it.startswith(f"{label} fires")), ""):
            why = firing.removeprefix(f"{label} ")
        elif is_spent:
            why = f"has fired {'once' if fired == 1 else f'{fired} times'}, and times is {fired}"
        elif trigger.box and not (player.health and overlap(body, trigger.box)):
            why = f"waits: the player is {'outside its box' if player.health else 'dead'}"
        elif number in unmet:
            why = unmet[number].removeprefix(f"{label} ")
        else:
            why = "waits: it has held ever since it fired" if fired else "waits"
        yield Standing(trigger, label, why, is_spent)
