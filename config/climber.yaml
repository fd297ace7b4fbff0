# yaml-language-server: $schema=../assets/schemas/archetype.json
# Quick on a ladder and hardly able to jump, so it goes round by the ladders.
extends: hunter
health: 3
movement: {run_speed: 5.5, jump_height: 1.2, time_to_apex: 0.25, climb_speed: 7}
look: {sprite: climber}
