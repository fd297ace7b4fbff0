# yaml-language-server: $schema=../assets/schemas/archetype.json
# Hangs in the air, drops on whoever passes below, and rises slowly. Nothing hurts it.
body: {width: 1.8, height: 1.9}
movement: {flying: true, walk_speed: 2.5, fall_gravity: 2, max_fall_speed: 26}
vision: {calm: {radius: 14, angle: 360}, chase: {radius: 14, angle: 360}}
attack: {kind: contact, damage: 2, knockback: 12}
defence: {invulnerable: true, anchored: true}
start: hang
states:
  hang: {do: wait, go: {shake: sees and abs(dx) < 2.2 and dy < 0}}
  shake: {do: {wait: 0.25}, go: {drop: done}}
  drop:
    do: wait
    set: {movement: {flying: false}}
    on: {landed: [{noise: 10}, {go: lie}]}
  lie: {do: {wait: 1}, go: {rise: done}}
  rise: {do: {go_to: home}, go: {hang: done}}
look: {sprite: crusher}
