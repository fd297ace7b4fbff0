# yaml-language-server: $schema=../assets/schemas/archetype.json
# A stomp sends it into its shell. Kick that, and it bowls over everyone in its way, you included.
extends: turner
body: {width: 1.1, height: 0.9}
vision: {always_aware: true}          # so that it knows which way it is kicked
movement: {run_speed: 12, acceleration: 400}
defence: {invulnerable: true}
on:
  stomped: [{go: hide, if: state == plod or state == slide}, {go: kicked, if: state == hide and time > 0.2}]
  deflected: {go: hide, if: state == plod}
states:
  hide:
    do: face
    set: {attack: {kind: none}}
    on: {touched: {go: kicked, if: other.team == player and time > 0.2}, deflected: {go: kicked}}
    go: {plod: time > 6}
  kicked: {do: {press: 10 B}, set: {attack: {kind: none}}, go: {slide: done}}
  slide:
    do: {run: {at_gap: fall}}
    set: {attack: {hurts: everyone, damage: 2, knockback: 12}}
look: {sprite: turtle}
