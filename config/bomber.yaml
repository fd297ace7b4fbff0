# yaml-language-server: $schema=../assets/schemas/archetype.json
# Runs up and lights its fuse. If it is killed, it goes off at once. The blast hurts its friends too.
health: 2
body: {width: 0.8, height: 0.9}
movement: {walk_speed: 1.5, run_speed: 5}
vision: {calm: {radius: 8, angle: 160}, chase: {angle: 360}}
behaviour: {alert_time: 0.4, corpse_time: 0.1}
attack: {kind: blast, reach: 2.8, hurts: everyone, damage: 2, knockback: 14, windup: 1, backfire: 99}
vars: {blown: 0}
states:
  chase: {do: {go_to: target}, go: {fuse: distance < 2}}
  fuse: {do: attack}
on:
  strike: {let: {blown: 1}}
  died: {fire: attack, if: not blown}
look: {sprite: bomb}
