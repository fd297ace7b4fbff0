# yaml-language-server: $schema=../assets/schemas/archetype.json
# Shoots when it has a clear line, and backs away, but never off a ledge.
extends: grunt
health: 2
movement: {run_speed: 4}
vision:
  calm: {radius: 10, angle: 110}
behaviour: {keep_distance: 4, patrol_time: [0.5, 1.5]}
navigation: {kind: careful, max_drop: 2}    # it keeps to the high ground
attack: {kind: ranged, reach: 9, windup: 0.6, cooldown: 1.6, projectile_speed: 10, knockback: 6}
look: {sprite: ranger}
