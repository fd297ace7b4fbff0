# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Hovers over you, swinging from side to side, and drops walkers.
health: 2
body: {width: 1.4, height: 1}
movement: {ghost: true, run_speed: 9, air_acceleration: 14}
vision: {calm: {radius: 14, angle: 360}, chase: {radius: 25, angle: 360}}
attack: {kind: contact}
defence: {stomp: 2}
start: drift
states:
  drift: {do: wait, go: {hover: sees}}
  hover:
    do: {go_to: {from: target, offset: [2 * sin(time * 90), 5]}}
    on: {every 2.5: {spawn: walker, at: {offset: [0, -0.8]}, most: 3}}
    go: {drift: not knows}
look: {sprite: cloud}
