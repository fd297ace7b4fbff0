# An archetype as the first release read it. Never edit this file.
health: 7
body: {width: 1.1, height: 1.7}
movement: {walk_speed: 2, run_speed: 6, acceleration: 50, air_acceleration: 30, jump_height: 3,
  time_to_apex: 0.35, jump_cut: 0.5, hang_time: 0.05, fall_gravity: 1.2, max_fall_speed: 20,
  max_slope: 46, step_height: 0.3, corner_correction: 0.1, coyote_time: 0.05, jump_buffer: 0.1,
  flying: false}
vision: {calm: {radius: 7, angle: 60}, chase: {radius: 12, angle: 200}, interval: 0.2, memory: 4,
  always_aware: true}
sensors: {gap: {distance: 0.4, depth: 0.7}, wall: {distance: 0.6, max_height: 6, spacing: 0.25},
  ledge: {distance: 8, spacing: 0.4}, feelers: {length: 0.2}}
behaviour: {idle_time: [0.5, 1], patrol_time: [2, 4], alert_time: 0.5, look_time: 1,
  hitstun_time: 0.2, invulnerable_time: 0.5, corpse_time: 1, keep_distance: 2, spacing: 0.3,
  reaction_time: 0.1, leash: 30, max_attackers: 2}
navigation: {kind: planner, search: bfs, seeking: false, direction: up, cell_pause: 0.1,
  replan_interval: 1, jump_error: 0.01, max_drop: 9}
attack: {kind: ranged, reach: 6, damage: 2, windup: 0.4, recovery: 0.2, cooldown: 1,
  interruptible: false, knockback: 5, projectile_speed: 9}
look: {sprite: robot, tint: "#ff8800", scale: 1.2}
