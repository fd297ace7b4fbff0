# yaml-language-server: $schema=../assets/schemas/archetype.json
# Roams the corridors and hurts to touch. It turns towards a player in line with it.
extends: flier
movement: {walk_speed: 2.5, run_speed: 3.5}
navigation: {kind: roam, seeking: true}
attack: {kind: contact}
look: {sprite: saw, scale: 1.15}
