# yaml-language-server: $schema=../assets/schemas/archetype.json
# Plans its whole route, and remembers the player long after losing sight.
extends: grunt
health: 5
movement: {walk_speed: 2.5, run_speed: 7.5, jump_height: 3.4}
vision:
  calm: {radius: 12, angle: 120}
  chase: {radius: 24, angle: 360}
  memory: 30
navigation: {kind: planner}
attack: {windup: 0.4}
look: {sprite: alien}
