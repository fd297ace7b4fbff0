# yaml-language-server: $schema=../assets/schemas/archetype.json
# Two tiles square. It comes a cell at a time, by breadth-first search, and cannot be staggered
# once it winds up.
extends: flier
health: 30               # it outlasts a player who only trades blows
body: {width: 2, height: 2}
movement: {run_speed: 8, air_acceleration: 70}
vision:
  calm: {radius: 12, angle: 360}
  chase: {radius: 30}
  memory: 20
behaviour: {alert_time: 1.5, hitstun_time: 0.12, corpse_time: 3}
navigation: {kind: grid, search: bfs, cell_pause: 0.1}
attack: {reach: 1.6, damage: 2, windup: 0.8, recovery: 0.7, knockback: 13, interruptible: false}
look: {sprite: bee, tint: "#98ffe0"}    # not a warm colour, which would hide its wind-up glow
