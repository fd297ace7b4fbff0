"""Reasons about the terrain, and the way across it."""

from platformer.reasons.wording import declare

# Terrain sensors
FLOOR_AHEAD = declare("floor_ahead", "gap sensor: floor ahead")
GAP_AHEAD = declare("gap_ahead", "gap sensor: no floor within sensors.gap.depth, which is {:g}")
SPIKES_AHEAD = declare("spikes_ahead", "gap sensor: spikes ahead")
NO_WALL = declare("no_wall", "wall sensor: clear for sensors.wall.distance, which is {:g}")
WALL_AHEAD = declare("wall_ahead", "wall sensor: a wall {:.1f} high, {:.1f} ahead")
LEDGE_FOUND = declare("ledge_found", "ledge sensor: an edge at x = {:.1f}")
NO_LEDGE = declare("no_ledge", "ledge sensor: no edge within sensors.ledge.distance, which is {:g}")
FEELERS = declare("feelers", "feelers: {:.0f} of 4 directions are free")

# Walking navigators
HEADING = declare("heading", "heads for its goal, {:.1f} away")
ARRIVED = declare("arrived", "stands: it is at its goal")
QUEUEING = declare("queueing", "stands {:.1f} further back, to leave room for others")
FALLING = declare("falling", "is in the air")
CRAWLING = declare("crawling", "crawls {}, the shorter way: {:.1f} to go")
LETS_GO = declare("lets_go", "lets go: the drop takes it nearer than its surface does")
NO_WAY_ROUND = declare("no_way_round", "waits: its surface comes no nearer than {:.1f} to its goal")
JUMPS_GAP = declare("jumps_gap", "jumps: a gap is ahead, and a reactive enemy jumps any gap")
JUMPS_SPIKES = declare("jumps_spikes", "jumps: spikes are ahead")
JUMPS_WALL = declare("jumps_wall", "jumps: wall is {:.1f} high, movement.jump_height is {:g}")
WALL_TOO_HIGH = declare("wall_too_high", "waits: wall is {:.1f} high, movement.jump_height is {:g}")
TO_LEDGE_UP = declare("to_ledge_up", "heads for the edge at x = {:.1f}, to jump onto it")
TO_LEDGE_DOWN = declare("to_ledge_down", "heads for the edge at x = {:.1f}, to drop from it")
JUMPS_LEDGE = declare("jumps_ledge", "jumps for the ledge {:.1f} above")
DROPS_THROUGH = declare("drops_through", "drops through a one-way platform")
OUT_OF_REACH = declare("out_of_reach", "waits: its goal is {:+.1f} in height, with no way there")
DROP_TOO_DEEP = declare("drop_too_deep", "waits: drop is {:.1f} deep, navigation.max_drop is {:g}")
GAP_TOO_WIDE = declare("gap_too_wide", "waits: gap is {:.1f} wide, longest jump {:.1f}")
SPIKES_TOO_WIDE = declare("spikes_too_wide", "waits: spikes are {:.1f} wide, longest jump {:.1f}")
NO_SPEED = declare("no_speed", "cannot set off: movement.{} is 0")
LEDGE_TOO_HIGH = declare(
    "ledge_too_high", "waits: ledge is {:.1f} up, movement.jump_height is {:g}"
)
GAVE_UP = declare("gave_up", "found no way within the limit of its search")
NO_SAFE_MOVE = declare("no_safe_move", "waits: no rehearsed move from here is safe and gets nearer")
THINKING = declare("thinking", "is working out a way")
TO_BEST_SPOT = declare("to_best_spot", "has no route, so it heads for the nearest safe spot")
TO_TAKEOFF = declare("to_takeoff", "heads for a take-off at x = {:.1f}")
JUMPING = declare("jumping", "plays a rehearsed jump that lands at ({:.1f}, {:.1f})")
DROPPING = declare("dropping", "plays a rehearsed drop that lands at ({:.1f}, {:.1f})")
RIDING = declare("riding", "plays a rehearsed crossing that ends at ({:.1f}, {:.1f})")
TIMING = declare("timing", "works out when to pass the moving platform")
NO_SAFE_MOMENT = declare("no_safe_moment", "waits: a moving platform never leaves a safe way past")
WATCHING_PLATFORM = declare(
    "watching_platform", "waits clear of a moving platform, until it has learnt its path"
)
AWAITING = declare("awaiting", "waits for a moving platform: it sets off at tick {:.0f}")
SAVING_ITSELF = declare("saving_itself", "steers its fall to land at ({:.1f}, {:.1f})")
TOO_WIDE_FOR_MOVES = declare(
    "too_wide_for_moves", "waits: {} {:.1f} wide; longest with {} is {:.1f}"
)
TOO_HIGH_FOR_MOVES = declare(
    "too_high_for_moves", "waits: {} is {:.1f} high; highest with {} is {:.1f}"
)
CANNOT_CLIMB = declare("cannot_climb", "waits: it cannot use the ladder, movement.climb_speed is 0")
WOULD_CRUMBLE = declare("would_crumble", "waits: the floor ahead crumbles, with no safe way off it")
BLOCK_IN_WAY = declare("block_in_way", "waits: {} is in its way")
IMPROVISING = declare("improvising", "searches its buttons, since no usual move leads on")
IMPROVISED = declare("improvised", "plays buttons that it found, which end at ({:.1f}, {:.1f})")
USING_MOVES = declare("using_moves", "plays a rehearsed move with {} that ends at ({:.1f}, {:.1f})")
RUNNING_ON = declare("running_on", "plays a rehearsed run that ends at ({:.1f}, {:.1f})")
ESCAPING = declare("escaping", "gets off a crumbling floor, to ({:.1f}, {:.1f})")
TAKING_HOLD = declare("taking_hold", "takes hold of a ladder at ({:.1f}, {:.1f})")
CLIMBING = declare("climbing", "climbs a ladder to y = {:.1f}")
CLIMBING_OFF = declare("climbing_off", "climbs off its ladder at ({:.1f}, {:.1f})")
FUMBLING = declare("fumbling", "jumps {:+.2f} s off its rehearsal: navigation.jump_error is {:g}")

# Errands, for `navigation.uses`
TO_SWITCH = declare("to_switch", "goes for the switch at {:g}, {:g}, which opens {}")
TO_KEY = declare("to_key", "goes for the {} at {:g}, {:g}, which opens {}")
TO_LOCK = declare("to_lock", "goes to open {} with the {} that it carries")
TO_BLOCK = declare("to_block", "goes to break the block at {:g}, {:g}, which is in its way")
TO_GUARD = declare("to_guard", "goes for {}, who guards {}")
TO_HUNCH = declare("to_hunch", "has found no way on, so it tries {}")
RACING_DOOR = declare("racing_door", "runs for {}, which its switch holds open for {:g} s")

# Flying navigators
ROAMING = declare("roaming", "flies on until something blocks it")
SEEKING = declare("seeking", "flies at the target that it saw: navigation.seeking is true")
BOXED_IN = declare("boxed_in", "hovers: every direction is blocked")
FLYING_AT = declare("flying_at", "flies straight at its goal, {:.1f} away")
WALL_STOPS = declare("wall_stops", "is stopped by a wall: a direct flier does not go round")
FOLLOWING = declare("following", "follows its route over free cells, with {:.0f} to go")
RESTING = declare("resting", "rests in a cell: navigation.cell_pause is {:g}")
NO_CELLS = declare("no_cells", "waits: there is no route over free cells")
DODGING = declare("dodging", "swerves from spikes or a moving platform")
GIVING_WAY = declare("giving_way", "gives way to another flier")
