# yaml-language-server: $schema=../assets/schemas/archetype.json
# Close combat and no foresight: it jumps any gap, so it can be lured into a pit.
health: 4
movement: {walk_speed: 2, run_speed: 5.5, jump_height: 2.6}
navigation: {kind: reactive}
attack: {reach: 0.9, windup: 0.45, recovery: 0.3, cooldown: 1}
defence: {poise: 1}      # a second blow in a row does not stop it
look: {sprite: zombie}
