"""The blows of a game's own weapons: whom they meet, and from which side."""

from typing import Final, Literal

from platformer.library.arguments import refusal
from platformer.library.saves import HostState
from platformer.physics.geometry import grown, overlap
from platformer.recording.session import Session
from platformer.units import Box, Point
from platformer.world.actor import Actor
from platformer.world.commands import Hurt

_MOST_BLOWS: Final = 256  # whose ids are remembered
_IN_HAND: Final = 0.5  # tiles from the player's body, within which a box is a weapon that it holds
_OFF_CENTRE: Final = 0.05  # tiles


def strike(
    session: Session, host: HostState, box: Box, damage: int, knockback: Point, id: object
) -> list[str]:
    """Returns the ids of those who were hurt."""
    world, met = session.sound_world(), _met_by(host, id)
    player, hurt = world.player, []
    wielder = host.pace.place.to if host.pace.place else (player.body.x, player.body.y)
    for victim in list(world.roster.teams.opponents_between(player.team, box[0], box[2])):
        if victim.id in met or victim.defence.ignored or not overlap(box, victim.box):
            continue
        world.open_tick()
        known, side = len(world.events), _side(box, knockback, victim, player, wielder)
        session.obey_now(Hurt(actor=victim.id, damage=damage, knockback=knockback, side=side))
        met.append(victim.id)
        if any(event.type == "hit" for event in world.events[known:]):
            hurt.append(victim.id)
    return hurt


def _met_by(host: HostState, id: object) -> list[str]:
    """The list of those whom this blow has met, whether or not they parried it."""
    if id is None:
        return []
    if not all(isinstance(it, str | int | float) for it in (id if type(id) is tuple else [id])):
        raise refusal("id", "a number, text, or a tuple of those", id)
    met = host.struck[repr(id)] = host.struck.pop(repr(id), [])  # so the latest used are last
    if len(host.struck) > _MOST_BLOWS:
        del host.struck[next(iter(host.struck))]
    return met


def _side(box: Box, knockback: Point, victim: Actor, player: Actor, feet: Point) -> Literal[-1, 1]:
    """A sword comes from the player, though its tip may be past the victim. A bullet may not."""
    half, x = player.controller.width / 2, victim.body.x
    body = feet[0] - half, feet[1], feet[0] + half, feet[1] + player.controller.height
    from_player, off_centre = feet[0] - x or -player.body.facing, (box[0] + box[2]) / 2 - x
    if overlap(box, grown(body, _IN_HAND)):
        side = from_player
    else:
        side = -knockback[0] or (off_centre if abs(off_centre) > _OFF_CENTRE else from_player)
    return -1 if side < 0 else 1
