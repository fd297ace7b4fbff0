"""Reasons about what a character perceives and wants."""

from platformer.reasons.wording import declare

# Vision
NOT_LOOKED = declare("not_looked", "has not looked yet")
SEEN = declare("seen", "sees {who}, {:.1f} away")
AWARE = declare("aware", "knows where {who} is: vision.always_aware is true")
FAR_CALM = declare("far_calm", "{name} not seen: {:.1f} away, vision.calm.radius is {:g}")
FAR_CHASE = declare("far_chase", "{name} not seen: {:.1f} away, vision.chase.radius is {:g}")
WIDE_CALM = declare(
    "wide_calm", "{name} not seen: needs a cone of {:.0f}°, vision.calm.angle is {:g}"
)
WIDE_CHASE = declare(
    "wide_chase", "{name} not seen: needs a cone of {:.0f}°, vision.chase.angle is {:g}"
)
BEHIND_CALM = declare("behind_calm", "{name} not seen: behind it, and vision.calm.angle is {:g}")
BEHIND_CHASE = declare("behind_chase", "{name} not seen: behind it, and vision.chase.angle is {:g}")
HIDDEN = declare("hidden", "{name} not seen: terrain is in the way, {:.1f} from the eye")
NO_PLAYER = declare("no_player", "{name} not seen: dead, or unseen by a sandbox key")
NOT_IN_LINE = declare("not_in_line", "{name} not seen: not along any of its four directions")
NO_ALLY = declare("no_ally", "sees nobody: target.among is allies, and it has none near")
IGNORED = declare("ignored", "{name} not seen: its defence.ignored is true")
NO_OPPONENT = declare("no_opponent", "sees nobody: no other team has anyone alive")

# Hearing
NO_NOISE = declare("no_noise", "has heard nothing yet")
HEARD = declare("heard", "heard {:.1f} away: {who}")
TOO_QUIET = declare("too_quiet", "{name} not heard: {:.1f} away, hearing.radius is {:g}")
MUFFLED = declare(
    "muffled", "{name} not heard: {:.1f} away through rock, which halves hearing.radius of {:g}"
)
FAINT = declare("faint", "{name} not heard: {:.1f} away, and the noise carries {:g}")

# The brain
IDLING = declare("idling", "idles for {:.1f} s, drawn from behaviour.idle_time")
PATROLLING = declare("patrolling", "patrols for {:.1f} s, drawn from behaviour.patrol_time")
ON_BEAT = declare("on_beat", "patrols to x = {:g}, an end of its beat")
STOPPED_BY_GAP = declare("stopped_by_gap", "idles: a gap ended its patrol")
STOPPED_BY_SPIKES = declare("stopped_by_spikes", "idles: spikes ended its patrol")
STOPPED_BY_WALL = declare("stopped_by_wall", "idles: a wall ended its patrol")
ALERTED = declare("alerted", "stands: it noticed {who}, behaviour.alert_time is {:g}")
ATTACKING = declare("attacking", "attacks: {who} is {:.1f} away, {attack}.reach is {:g}")
WINDING_UP = declare("winding_up", "winds up: {attack}.windup is {:g}")
RECOVERING = declare("recovering", "recovers: {attack}.recovery is {:g}")
COOLING = declare("cooling", "holds its attack: {attack}.cooldown is {:g}")
WAITING_TURN = declare("waiting_turn", "holds its attack: behaviour.max_attackers is {:g}")
BACKING_OFF = declare(
    "backing_off", "backs away: {who} is {:.1f} away, behaviour.keep_distance is {:g}"
)
CORNERED = declare("cornered", "stands its ground: there is no safe floor behind it")
LOOKING = declare("looking", "looks about: vision.memory of {:g} s ran out")
PLAYER_GONE = declare("player_gone", "looks about: {who} is gone")
LEASHED = declare("leashed", "gives up: {:.1f} from home, behaviour.leash is {:g}")
ADOPTED = declare("adopted", "idles: it found no way home, so this is home now")
STUNNED = declare("stunned", "is stunned: behaviour.hitstun_time is {:g}")
HELD = declare("held", "is stunned for {:.1f} s, by a rule")
DEAD = declare("dead", "is dead")
TAKEN_OVER = declare("taken_over", "obeys the player's buttons")
ASLEEP = declare("asleep", "sleeps: no opponent is within behaviour.sleep_beyond, which is {:g}")
LURED = declare(
    "lured", "gives up: {who} struck from {:.1f} from home, and behaviour.leash is {:g}"
)
UNARMED = declare("unarmed", "holds its attack: each that it may use has a weight of 0")
SHOT_BLOCKED = declare("shot_blocked", "holds its attack: its shot at {who} is blocked")
TOO_NEAR = declare("too_near", "backs away: {:.1f} from {who}, {attack}.min_reach is {:g}")
NO_LUNGE = declare("no_lunge", "holds its attack: {attack}.lunge of {:g} would take it off an edge")
ENOUGH_SUMMONED = declare("enough_summoned", "holds its attack: {attack}.most is {:g}")
MAKING_ROOM = declare("making_room", "steps aside: behaviour.spacing is {:g}")
LEAPING = declare("leaping", "jumps to strike {who}, {:.1f} above")
TOO_HIGH = declare(
    "too_high", "waits: {who} is {:.1f} above its head, movement.jump_height is {:g}"
)
UNSAFE_LEAP = declare("unsafe_leap", "waits: no jump from here strikes {who} and lands safely")

# Actions of its own states
STARTING = declare("starting", "has not chosen yet")
WAITING = declare("waiting", "waits, as its state says")
FINISHED = declare("finished", "stands: its action is done, and no exit holds")
FACING = declare("facing", "faces {who}")
NO_TARGET = declare("no_target", "stands: it has no target")
WALKING = declare("walking", "goes the way that it faces")
TURNS_AT = declare("turns_at", "turns round: there is {} ahead")
STOPS_AT = declare("stops_at", "stops: there is {} ahead")
JUMPS_AT = declare("jumps_at", "jumps: there is {} ahead")
HEMMED_IN = declare("hemmed_in", "waits: it has only just turned, and there is {} ahead")
PRESSING = declare("pressing", "presses {}, as its state says")
STRIKING = declare("striking", "attacks with {}, as its state says")
FLEEING = declare("fleeing", "flees from {who}, {:.1f} away")
NO_ESCAPE = declare("no_escape", "stands: no safe move takes it further from {who}")
NOWHERE = declare("nowhere", "stands: it has no {} to go to")
NO_LEADER = declare("no_leader", "waits: there is nobody called {} to follow")
KEEPING_CLOSE = declare("keeping_close", "stays by {}, {:.1f} away")
SHOUTING = declare("shouting", "shouts to its allies within {:g}")
GLANCING = declare("glancing", "looks about: behaviour.look_time is {:g}")
DOING = declare("doing", "does {}, as its state says")
PASSED_OVER = declare("passed_over", "passes over {}: {}")
SAID = declare("said", "{}")  # a plug-in's own words

# Tactics in a fight
SIDESTEPPING = declare("sidestepping", "getting out of the way of {}")
NO_DODGE = declare("no_dodge", "none of {} rehearsed moves gets clear of {}")
NO_DANGER = declare("no_danger", "nothing is about to hit it")
POUNCING = declare("pouncing", "jumping to land on {who}")
NO_POUNCE = declare("no_pounce", "none of {} rehearsed jumps lands safely on {who}")
FLANKING = declare("flanking", "getting behind {who}")
NO_FLANK = declare("no_flank", "none of {} rehearsed moves gets safely behind {who}")
