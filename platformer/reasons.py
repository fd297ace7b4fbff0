"""Why an enemy did what it did. A reason is a code and its numbers until someone looks.

Recordings store the codes, so a code is never removed and never changes its numbers.
"""

from typing import Final

Reason = tuple[str, *tuple[float, ...]]

_TEXTS: Final[dict[str, str]] = {}


def _code(code: str, text: str) -> str:
    _TEXTS[code] = text
    return code


def describe(reason: Reason) -> str:
    """A reason in plain words."""
    code, *numbers = reason
    try:
        return _TEXTS[code].format(*numbers)
    except (KeyError, IndexError, ValueError, TypeError):  # recorded by a later release
        return " ".join(str(part) for part in reason)


# Vision
NOT_LOOKED = _code("not_looked", "has not looked yet")
SEEN = _code("seen", "sees the player, {:.1f} away")
AWARE = _code("aware", "knows where the player is: vision.always_aware is true")
FAR_CALM = _code("far_calm", "player not seen: {:.1f} away, vision.calm.radius is {:g}")
FAR_CHASE = _code("far_chase", "player not seen: {:.1f} away, vision.chase.radius is {:g}")
WIDE_CALM = _code(
    "wide_calm", "player not seen: needs a cone of {:.0f}°, vision.calm.angle is {:g}"
)
WIDE_CHASE = _code(
    "wide_chase", "player not seen: needs a cone of {:.0f}°, vision.chase.angle is {:g}"
)
BEHIND_CALM = _code("behind_calm", "player not seen: behind it, and vision.calm.angle is {:g}")
BEHIND_CHASE = _code("behind_chase", "player not seen: behind it, and vision.chase.angle is {:g}")
HIDDEN = _code("hidden", "player not seen: terrain is in the way, {:.1f} from the eye")
NO_PLAYER = _code("no_player", "player not seen: dead, or unseen by a sandbox key")
NOT_IN_LINE = _code("not_in_line", "player not seen: not along any of its four directions")

# Terrain sensors
FLOOR_AHEAD = _code("floor_ahead", "gap sensor: floor ahead")
GAP_AHEAD = _code("gap_ahead", "gap sensor: no floor within sensors.gap.depth, which is {:g}")
SPIKES_AHEAD = _code("spikes_ahead", "gap sensor: spikes ahead")
NO_WALL = _code("no_wall", "wall sensor: clear for sensors.wall.distance, which is {:g}")
WALL_AHEAD = _code("wall_ahead", "wall sensor: a wall {:.1f} high, {:.1f} ahead")
LEDGE_FOUND = _code("ledge_found", "ledge sensor: an edge at x = {:.1f}")
NO_LEDGE = _code("no_ledge", "ledge sensor: no edge within sensors.ledge.distance, which is {:g}")
FEELERS = _code("feelers", "feelers: {:.0f} of 4 directions are free")

# The brain
IDLING = _code("idling", "idles for {:.1f} s, drawn from behaviour.idle_time")
PATROLLING = _code("patrolling", "patrols for {:.1f} s, drawn from behaviour.patrol_time")
ON_BEAT = _code("on_beat", "patrols to x = {:g}, an end of its beat")
STOPPED_BY_GAP = _code("stopped_by_gap", "idles: a gap ended its patrol")
STOPPED_BY_SPIKES = _code("stopped_by_spikes", "idles: spikes ended its patrol")
STOPPED_BY_WALL = _code("stopped_by_wall", "idles: a wall ended its patrol")
ALERTED = _code("alerted", "stands: it noticed the player, behaviour.alert_time is {:g}")
ATTACKING = _code("attacking", "attacks: the player is {:.1f} away, attack.reach is {:g}")
WINDING_UP = _code("winding_up", "winds up: attack.windup is {:g}")
RECOVERING = _code("recovering", "recovers: attack.recovery is {:g}")
COOLING = _code("cooling", "holds its attack: attack.cooldown is {:g}")
WAITING_TURN = _code("waiting_turn", "holds its attack: behaviour.max_attackers is {:g}")
BACKING_OFF = _code(
    "backing_off", "backs away: the player is {:.1f} away, behaviour.keep_distance is {:g}"
)
CORNERED = _code("cornered", "stands its ground: there is no safe floor behind it")
LOOKING = _code("looking", "looks about: vision.memory of {:g} s ran out")
PLAYER_GONE = _code("player_gone", "looks about: the player is gone")
LEASHED = _code("leashed", "gives up: {:.1f} from home, behaviour.leash is {:g}")
ADOPTED = _code("adopted", "idles: it found no way home, so this is home now")
STUNNED = _code("stunned", "is stunned: behaviour.hitstun_time is {:g}")
DEAD = _code("dead", "is dead")
TAKEN_OVER = _code("taken_over", "obeys the player's buttons")

# Walking navigators
HEADING = _code("heading", "heads for its goal, {:.1f} away")
ARRIVED = _code("arrived", "stands: it is at its goal")
QUEUEING = _code("queueing", "stands {:.1f} further back, to leave room for others")
FALLING = _code("falling", "is in the air")
JUMPS_GAP = _code("jumps_gap", "jumps: a gap is ahead, and a reactive enemy jumps any gap")
JUMPS_SPIKES = _code("jumps_spikes", "jumps: spikes are ahead")
JUMPS_WALL = _code("jumps_wall", "jumps: wall is {:.1f} high, movement.jump_height is {:g}")
WALL_TOO_HIGH = _code("wall_too_high", "waits: wall is {:.1f} high, movement.jump_height is {:g}")
TO_LEDGE_UP = _code("to_ledge_up", "heads for the edge at x = {:.1f}, to jump onto it")
TO_LEDGE_DOWN = _code("to_ledge_down", "heads for the edge at x = {:.1f}, to drop from it")
JUMPS_LEDGE = _code("jumps_ledge", "jumps for the ledge {:.1f} above")
DROPS_THROUGH = _code("drops_through", "drops through a one-way platform")
OUT_OF_REACH = _code("out_of_reach", "waits: its goal is {:+.1f} in height, with no way there")
DROP_TOO_DEEP = _code("drop_too_deep", "waits: drop is {:.1f} deep, navigation.max_drop is {:g}")
GAP_TOO_WIDE = _code("gap_too_wide", "waits: gap is {:.1f} wide, longest jump {:.1f}")
SPIKES_TOO_WIDE = _code("spikes_too_wide", "waits: spikes are {:.1f} wide, longest jump {:.1f}")
NO_SAFE_MOVE = _code("no_safe_move", "waits: no rehearsed move from here is safe and gets nearer")
THINKING = _code("thinking", "is working out a way")
TO_BEST_SPOT = _code("to_best_spot", "has no route, so it heads for the nearest safe spot")
TO_TAKEOFF = _code("to_takeoff", "heads for a take-off at x = {:.1f}")
JUMPING = _code("jumping", "plays a rehearsed jump that lands at ({:.1f}, {:.1f})")
DROPPING = _code("dropping", "plays a rehearsed drop that lands at ({:.1f}, {:.1f})")
RIDING = _code("riding", "plays a rehearsed crossing that ends at ({:.1f}, {:.1f})")
TIMING = _code("timing", "works out when to pass the moving platform")
NO_SAFE_MOMENT = _code("no_safe_moment", "waits: a moving platform never leaves a safe way past")
AWAITING = _code("awaiting", "waits for a moving platform: it sets off at tick {:.0f}")
SAVING_ITSELF = _code("saving_itself", "steers its fall to land at ({:.1f}, {:.1f})")
FUMBLING = _code("fumbling", "jumps {:+.2f} s off its rehearsal: navigation.jump_error is {:g}")

# Flying navigators
ROAMING = _code("roaming", "flies on until something blocks it")
SEEKING = _code("seeking", "flies at the player that it saw: navigation.seeking is true")
BOXED_IN = _code("boxed_in", "hovers: every direction is blocked")
FLYING_AT = _code("flying_at", "flies straight at its goal, {:.1f} away")
WALL_STOPS = _code("wall_stops", "is stopped by a wall: a direct flier does not go round")
FOLLOWING = _code("following", "follows its route over free cells, with {:.0f} to go")
RESTING = _code("resting", "rests in a cell: navigation.cell_pause is {:g}")
NO_CELLS = _code("no_cells", "waits: there is no route over free cells")
GIVING_WAY = _code("giving_way", "gives way to another flier")
