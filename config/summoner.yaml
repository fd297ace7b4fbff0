# yaml-language-server: $schema=../assets/schemas/archetype.json
# Hangs back and calls up minions, two at a time. It swats at anyone who gets close.
health: 5
movement: {run_speed: 3.5}
vision: {calm: {radius: 11, angle: 200}, chase: {angle: 360}, memory: 6}
behaviour: {keep_distance: 5, alert_time: 0.6}
navigation: {max_drop: 2}
attacks:
  call: {kind: summon, summons: minion, count: 2, most: 3, reach: 12, min_reach: 2, windup: 1, cooldown: 4}
  hex: {kind: ranged, reach: 12, min_reach: 2, windup: 0.8, cooldown: 4, projectile_speed: 7, weight: 0.2}
  swat: {reach: 1.5, windup: 0.4, knockback: 14, cooldown: 1.5}
defence: {poise: 1}
look: {sprite: wizard}
