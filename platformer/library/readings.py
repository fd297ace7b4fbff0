"""Any character's sensors, read on request."""

from platformer import reasons
from platformer.library.values import Readings
from platformer.sensors.gap import feel_gap
from platformer.sensors.ledge import find_edge_above, find_edge_below
from platformer.sensors.probe import Probe
from platformer.sensors.vision import look
from platformer.sensors.wall import feel_wall
from platformer.world.actor import Actor


def readings_of(actor: Actor) -> Readings:
    """It uses a probe of its own, so that asking leaves no ray in the overlay or a recording."""
    probe = Probe(actor.body, actor.controller, actor.settings.sensors)
    way, stands = actor.body.facing, actor.body.ground is not None
    return Readings(
        gap=stands and feel_gap(probe, way) != "floor",
        wall=feel_wall(probe, way) is not None,
        ledge=stands and bool(find_edge_below(probe, way) or find_edge_above(probe, way)),
        sees=_sees_an_opponent(actor, probe) if actor.is_player else actor.view.awareness.sees,
    )


def _sees_an_opponent(player: Actor, probe: Probe) -> bool:
    """The player has no awareness of its own, so it looks through its calm cone now."""
    vision, x = player.settings.vision, player.body.x
    reach = vision.calm.radius
    near = player.view.situation.teams.opponents_between(player.team, x - reach, x + reach)
    boxes = (it.box for it in near if not it.defence.ignored)
    return any(look(probe, vision, False, box)[0] == reasons.SEEN for box in boxes)
