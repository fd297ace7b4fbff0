# yaml-language-server: $schema=../assets/schemas/archetype.json
# Sleeps on the ceiling, swoops at whoever passes below, and flies back to its roost.
health: 1
body: {width: 0.8, height: 0.6}
movement: {flying: true, walk_speed: 4, run_speed: 7, air_acceleration: 18}
vision: {calm: {radius: 7, angle: 360}, chase: {angle: 360}}
attack: {kind: contact, cooldown: 1.5}
defence: {stomp: 1}
start: sleep
states:
  sleep:
    do: [{press: 15 J}, wait]       # up against the ceiling
    cue: sleep
    tags: [calm]
    go: {wake: sees and dy < 0 and -4 < dx < 4 and time > 1}
  wake: {do: face, cue: alert, go: {swoop: time > 0.4}}
  swoop: {do: chase, go: {roost: done or time > 1.8 or not ready(attack)}}
  roost: {do: {go_to: home}, tags: [calm], go: {sleep: done}}
look: {sprite: bat, scale: 1.25}
