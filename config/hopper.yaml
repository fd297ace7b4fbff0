# yaml-language-server: $schema=../assets/schemas/archetype.json
# Sits, then leaps at you. It hurts to touch, and can be stomped.
health: 2
body: {width: 0.9, height: 0.7}
movement: {run_speed: 5, jump_height: 3}
vision: {calm: {radius: 8, angle: 360}, chase: {radius: 10, angle: 360}}
attack: {kind: contact}
defence: {stomp: 2, poise: 1}
numbers: {rest: 0.8}
start: sit
states:
  sit: {do: face, go: {hop: knows and grounded and time > rest}}
  hop: {do: [{press: 24 FJ}, {press: F}], go: {sit: grounded and time > 0.1}}
look: {sprite: frog}
