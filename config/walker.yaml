# yaml-language-server: $schema=../assets/schemas/archetype.json
# Walks on, and off ledges. It hurts to touch, but one stomp flattens it.
health: 1
body: {width: 0.9, height: 0.7}
movement: {walk_speed: 2}
attack: {kind: contact, knockback: 7}
defence: {stomp: 1}
start: plod
states:
  plod: {do: {walk: {at_gap: fall}}, tags: [calm]}
look: {sprite: slime_green}
