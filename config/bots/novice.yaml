# yaml-language-server: $schema=../../assets/schemas/archetype.json
# Knows what to do, and does it late. It stops to look, and fumbles some jumps.
extends: masher
behaviour: {reaction_time: 0.3}
navigation: {jump_error: 0.08}
numbers: {pause: 0.7}
states:
  run:
    go:
      hesitate: grounded and (time > 2 or time > 0.8 and chance(0.4))
      dodge: chance(0.6) and in_danger
  hesitate:
    do: wait
    go: {dodge: in_danger, run: time > pause or distance < near}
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
