# yaml-language-server: $schema=../assets/schemas/archetype.json
# Runs from you by safe jumps, and bites only when it is cornered.
health: 3
body: {width: 0.7, height: 0.9}
movement: {run_speed: 7}
vision: {calm: {radius: 7, angle: 200}, chase: {angle: 360}}
attack: {reach: 1.2, windup: 0.25}
defence: {poise: 1}
start: nibble
states:
  nibble: {do: wait, go: {scram: knows and distance < 7}}
  scram: {do: flee, cue: fear, go: {nibble: not distance < 11, bite: done and distance < 2.5}}
  bite: {do: chase, cue: anger, go: {scram: done or distance > 4}}
look: {sprite: rabbit}
