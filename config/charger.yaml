# yaml-language-server: $schema=../assets/schemas/archetype.json
# Grazes, paws the ground, then rushes blindly. Let it hit a wall, and strike while it is dazed.
health: 4
body: {width: 1.3, height: 0.9}
movement: {walk_speed: 1.5}
vision: {calm: {radius: 10, angle: 40}, chase: {angle: 360}}
defence: {poise: 1}
numbers: {paw_time: 0.6}
start: graze
states:
  graze: {do: walk, go: {paw: sees and -2 < dy < 2}}
  paw: {do: face, cue: anger, go: {rush: time > paw_time}}
  rush:
    do: {press: F}
    set: {movement: {run_speed: 13}, attack: {kind: contact, damage: 2, knockback: 13}}
    go: {dazed: bumped, graze: time > 1.5}
  dazed: {do: wait, cue: dazed, go: {graze: time > 1.8}}
look: {sprite: boar}
