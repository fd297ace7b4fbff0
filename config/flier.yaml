# yaml-language-server: $schema=../assets/schemas/archetype.json
# What all fliers share. By itself it flies straight at the player, and a wall stops it.
health: 2
body: {width: 0.8, height: 0.8}
movement: {flying: true, walk_speed: 2, run_speed: 4, air_acceleration: 30}
vision:
  calm: {radius: 8, angle: 160}
  chase: {angle: 360}
attack: {reach: 0.7, windup: 0.5, recovery: 0.35, cooldown: 1.2}
look: {sprite: fly}
