# Follows overhead, drops, and carries whoever it catches back to the entrance.
movement: {ghost: true, run_speed: 9}
vision: {always_aware: true}
attack: {kind: contact, damage: 0, knockback: 0}
start: stalk
states:
  stalk: {do: {go_to: {from: target, offset: [0, 4]}}, go: {drop: time > 2 and abs(dx) < 0.5}}
  drop:
    do: {press: 35 D}
    on: {struck: [{stun: 1, to: other}, {teleport: entrance, to: other, after: 0.6}]}
    go: {stalk: done}
