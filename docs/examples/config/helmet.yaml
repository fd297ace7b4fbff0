# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Nothing gets through its helmet. Strike when it looks out to fire.
health: 1
body: {width: 0.9, height: 0.9}
vision: {calm: {radius: 7, angle: 360}, chase: {radius: 7, angle: 360}}
attack: {kind: ranged, aim: ahead, count: 3, spread: 50, angle: 25, windup: 0.4, recovery: 0.7, projectile_speed: 7}
start: hide
states:
  hide:
    do: face
    set: {defence: {invulnerable: true}}
    go: {peek: sees and time > 1.5}
  peek: {do: attack, go: {hide: done}}
look: {sprite: miner}
