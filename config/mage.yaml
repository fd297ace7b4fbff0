# yaml-language-server: $schema=../assets/schemas/archetype.json
# Blinks behind you after each spell, or when it is hit. Its orbs follow you, but cannot turn sharply.
health: 4
movement: {flying: true}              # so it is safe wherever it appears
vision: {calm: {radius: 12, angle: 360}, chase: {radius: 16, angle: 360}, memory: 6}
attack: {kind: ranged, reach: 16, windup: 0.7, recovery: 0.8, projectile_speed: 5, homing: 80, range: 16}
defence: {poise: 1}
start: brood
states:
  brood: {do: wait, go: {cast: sees}}
  cast: {do: attack, go: {blink: done or hit}}
  blink:
    do: [{teleport: {from: target, offset: ["-random(4, 7)", 0]}}, {wait: 0.6}]
    set: {defence: {ignored: true}, look: {hidden: true}}
    go: {cast: done and knows, brood: done}
look: {sprite: wizard, tint: "#ffb0b0"}
