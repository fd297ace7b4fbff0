# yaml-language-server: $schema=../assets/schemas/archetype.json
# Two tiles square, and never staggered once it winds up. It picks its attack by range.
name: The Hive Queen
extends: flier
health: 30               # it outlasts a player who only trades blows
body: {width: 2, height: 2}
movement: {run_speed: 8, air_acceleration: 70}
vision: {calm: {radius: 12, angle: 360}, chase: {radius: 30}, memory: 20}
behaviour: {alert_time: 1.5, hitstun_time: 0.12, corpse_time: 3}
navigation: {kind: grid, search: bfs, cell_pause: 0.1}
attack: {reach: 1.6, damage: 2, windup: 0.8, recovery: 0.7, knockback: 13, interruptible: false}
attacks:
  sting: {}
  spit: {kind: ranged, min_reach: 3, reach: 8, damage: 1, count: 3, spread: 50, projectile_speed: 8, cooldown: 4}
  bomb: {kind: ranged, min_reach: 8, reach: 18, damage: 1, gravity: 16, cooldown: 4}
defence: {poise: 2}
phases:
  enraged:
    when: health <= 50%
    set: {attack: {windup: 0.6}, attacks: {spit: {count: 5, spread: 100}}, look: {tint: "#c9a0ff"}}
look: {sprite: bee, tint: "#98ffe0"}    # not a warm colour, which would hide its wind-up glow
