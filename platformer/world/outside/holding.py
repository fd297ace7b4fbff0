"""Keeping the player on a recorded path, while the enemies go their own way."""

from platformer.world.actor import Actor
from platformer.world.fighting.harm import Harm
from platformer.world.frame import ActorFrame


def follow_recording(player: Actor, recorded: ActorFrame, harm: Harm, tick: int) -> None:
    if player.died_at is not None:
        return
    body = player.body
    body.x, body.y, body.facing = recorded.x, recorded.y, recorded.facing
    if (
        player.controller.is_resting(body, tick) != recorded.grounded
        or player.stunned_until >= tick
    ):
        body.vx, body.vy = recorded.vx, 0.0 if recorded.grounded else recorded.vy
    player.controller.place(body, tick)
    player.stunned_until, player.still = tick if recorded.stunned else -1, False
    player.health = recorded.health
    if not recorded.health:
        harm.kill(player, None)
