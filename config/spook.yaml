# yaml-language-server: $schema=../assets/schemas/archetype.json
# Drifts at you through walls, but only while you look away. Hit it before it fades.
health: 2
body: {width: 1, height: 1}
movement: {ghost: true, run_speed: 3, air_acceleration: 14}
vision: {calm: {radius: 11, angle: 360}, chase: {radius: 16, angle: 360}}
attack: {kind: contact}
start: wait
states:
  wait: {do: wait, go: {creep: sees and not watched}}
  creep: {do: chase, cue: anger, go: {shy: watched, wait: done}}
  shy: {do: wait, cue: fear, go: {creep: not watched, faded: time > 0.8}}
  faded:
    do: wait
    set: {defence: {ignored: true}, look: {tint: "#8888aa"}}
    go: {creep: not watched}
look: {sprite: ghost}
