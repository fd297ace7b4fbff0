# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Keeps with the most wounded of its friends, and mends them. Kill it first.
health: 2
target: {among: allies, prefer: weakest}
movement: {run_speed: 5}
vision: {calm: {radius: 12, angle: 360}, chase: {radius: 14, angle: 360}}
attack: {kind: none, reach: 5, windup: 0.8, cooldown: 1.5, on: {strike: {heal: 2, to: target}}}
start: wait
states:
  wait: {do: face, go: {tend: target.health < 100%}}
  tend: {do: chase, go: {wait: done or not target.health < 100%}}
look: {sprite: wizard, tint: "#b0ffb0"}
