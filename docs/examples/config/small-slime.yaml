# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Half of a slime. It is flung clear, and cannot be hit at once.
extends: hopper
health: 1
body: {width: 0.7, height: 0.5}
on:
  spawned: [{push: [5, 10]}, {apply: {defence: {ignored: true}}, for: 0.4}]
look: {sprite: slime_blue}
