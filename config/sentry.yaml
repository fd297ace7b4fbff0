# yaml-language-server: $schema=../assets/schemas/archetype.json
# Walks a beat, given in the level as `patrol: [x, x]`, and does not stray far from it.
extends: grunt
health: 5
movement: {walk_speed: 3, run_speed: 6.5}
vision:
  calm: {radius: 7, angle: 44}
  memory: 1.5
behaviour: {idle_time: [1.2, 1.2], alert_time: 0.5, leash: 20}
navigation: {kind: careful}
attack: {damage: 2}      # so it is better sneaked past than fought
look: {sprite: robot}
