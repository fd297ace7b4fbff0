"""Reasons about what a character perceives and wants."""

from platformer.reasons.wording import declare

# Vision
NOT_LOOKED = declare("not_looked", "has not looked yet")
SEEN = declare("seen", "sees the player, {:.1f} away")
AWARE = declare("aware", "knows where the player is: vision.always_aware is true")
FAR_CALM = declare("far_calm", "player not seen: {:.1f} away, vision.calm.radius is {:g}")
FAR_CHASE = declare("far_chase", "player not seen: {:.1f} away, vision.chase.radius is {:g}")
WIDE_CALM = declare(
    "wide_calm", "player not seen: needs a cone of {:.0f}°, vision.calm.angle is {:g}"
)
WIDE_CHASE = declare(
    "wide_chase", "player not seen: needs a cone of {:.0f}°, vision.chase.angle is {:g}"
)
BEHIND_CALM = declare("behind_calm", "player not seen: behind it, and vision.calm.angle is {:g}")
BEHIND_CHASE = declare("behind_chase", "player not seen: behind it, and vision.chase.angle is {:g}")
HIDDEN = declare("hidden", "player not seen: terrain is in the way, {:.1f} from the eye")
NO_PLAYER = declare("no_player", "player not seen: dead, or unseen by a sandbox key")
NOT_IN_LINE = declare("not_in_line", "player not seen: not along any of its four directions")

# The brain
IDLING = declare("idling", "idles for {:.1f} s, drawn from behaviour.idle_time")
PATROLLING = declare("patrolling", "patrols for {:.1f} s, drawn from behaviour.patrol_time")
ON_BEAT = declare("on_beat", "patrols to x = {:g}, an end of its beat")
STOPPED_BY_GAP = declare("stopped_by_gap", "idles: a gap ended its patrol")
STOPPED_BY_SPIKES = declare("stopped_by_spikes", "idles: spikes ended its patrol")
STOPPED_BY_WALL = declare("stopped_by_wall", "idles: a wall ended its patrol")
ALERTED = declare("alerted", "stands: it noticed the player, behaviour.alert_time is {:g}")
ATTACKING = declare("attacking", "attacks: the player is {:.1f} away, attack.reach is {:g}")
WINDING_UP = declare("winding_up", "winds up: attack.windup is {:g}")
RECOVERING = declare("recovering", "recovers: attack.recovery is {:g}")
COOLING = declare("cooling", "holds its attack: attack.cooldown is {:g}")
WAITING_TURN = declare("waiting_turn", "holds its attack: behaviour.max_attackers is {:g}")
BACKING_OFF = declare(
    "backing_off", "backs away: the player is {:.1f} away, behaviour.keep_distance is {:g}"
)
CORNERED = declare("cornered", "stands its ground: there is no safe floor behind it")
LOOKING = declare("looking", "looks about: vision.memory of {:g} s ran out")
PLAYER_GONE = declare("player_gone", "looks about: the player is gone")
LEASHED = declare("leashed", "gives up: {:.1f} from home, behaviour.leash is {:g}")
ADOPTED = declare("adopted", "idles: it found no way home, so this is home now")
STUNNED = declare("stunned", "is stunned: behaviour.hitstun_time is {:g}")
DEAD = declare("dead", "is dead")
TAKEN_OVER = declare("taken_over", "obeys the player's buttons")
