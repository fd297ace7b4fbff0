# yaml-language-server: $schema=../assets/schemas/archetype.json
# A hunter that jumps off walls and dashes. It works out by itself where to use them.
extends: hunter
health: 3
movement:
  wall_jump: {height: 2.6}
  wall_slide_speed: 5
  dash: {distance: 4.5}
look: {sprite: ninja}
