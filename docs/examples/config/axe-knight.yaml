# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Keeps its distance and throws a boomerang, high or low. Mind it on the way back.
health: 6
movement: {walk_speed: 1.5, run_speed: 3}
vision: {calm: {radius: 10}, chase: {angle: 360}}
behaviour: {keep_distance: 4}
attack:
  {kind: ranged, aim: ahead, reach: 7, range: 8, returns: true, pierce: 9, projectile_speed: 8,
   projectile_size: 0.5, windup: 0.5, recovery: 2}
attacks:
  high: {muzzle_height: 0.85}
  low: {muzzle_height: 0.25}
defence: {poise: 1}
look: {sprite: knight, tint: "#d0a0ff"}
