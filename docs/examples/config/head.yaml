# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Weaves through walls in the direction where you were, and is gone once it is far past.
health: 1
body: {width: 0.8, height: 0.8}
movement: {ghost: true, run_speed: 4, air_acceleration: 12}
vision: {always_aware: true}
attack: {kind: contact}
start: aim
states:
  aim: {do: face, go: {climb: done}}
  climb: {do: {press: 22 FJ}, go: {weave: done}}
  weave: {do: {press: "45 FD, 45 FJ"}, go: {weave: done}}
on:
  every 7: remove
  bumped: remove                      # at an end of the level
look: {sprite: skull}
