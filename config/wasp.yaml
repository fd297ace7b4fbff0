# yaml-language-server: $schema=../assets/schemas/archetype.json
# Finds its way round walls by A*, and stings.
extends: flier
health: 1
movement: {run_speed: 5}
vision: {memory: 6}
navigation: {kind: grid, search: astar}
look: {sprite: bee}
