# yaml-language-server: $schema=../../assets/schemas/archetype.json
# Knows what to do, and does it late. It stops to look, and fumbles some jumps.
extends: masher
behaviour: {reaction_time: 0.3}
numbers: {pause: 0.7}
states:
  run:
    go:
      leap: not grounded
      hesitate: time > 2 or time > 0.5 and chance(0.5)
      dodge: chance(0.6) and in_danger
  hesitate:
    do: wait
    go: {dodge: in_danger, run: time > pause or distance < near or not grounded}
  leap:
    do: {go_to: goal}
    go: {fumble: 0.04 < time < 0.06 and chance(0.07), run: grounded}
  fumble:
    do: fumble
    go: {run: done}
  fight:
    go:
      dodge: chance(0.6) and in_danger and not can_interrupt    # or it is too greedy to
      rethink: time > 2
      flank: target_blocks and time > 1
  rethink:                         # a `chance` is drawn again only when its state is entered
    do: wait
    go: {fight: time > 0.3}
  dodge:
    do: dodge
    go: {run: done}
  flank:
    do: flank
    go: {fight: done}
