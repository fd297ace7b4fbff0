# yaml-language-server: $schema=../assets/schemas/archetype.json
# The player: the same settings, and the same controller, as any enemy.
health: 5
body: {width: 0.7, height: 1.5}
movement:
  run_speed: 8.5
  acceleration: 80
  air_acceleration: 55
  jump_height: 3.4
  time_to_apex: 0.38
  fall_gravity: 1.35     # a quicker fall than rise feels less floaty
  hang_time: 0.06
  jump_buffer: 0.1
behaviour: {hitstun_time: 0.2}
attack: {reach: 1.3, windup: 0.07, recovery: 0.15, cooldown: 0.28}
look: {sprite: hero}
