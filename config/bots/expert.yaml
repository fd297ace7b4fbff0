# yaml-language-server: $schema=../../assets/schemas/archetype.json
# Dodges wind-ups and shots, punishes recoveries, stomps, and gets behind shields.
extends: masher
behaviour: {reaction_time: 0.1}
states:
  run:
    go:
      dodge: in_danger and not can_interrupt
  heal:
    go:
      dodge: in_danger and not can_interrupt
  fight:
    go:
      dodge: in_danger and not can_interrupt
      punish: target_recovering and not target_blocks
      stomp: target_stompable and grounded and time < 0.1
      flank: target_blocks and grounded and distance < 2.5
  punish:
    do: chase
    go: {dodge: in_danger and not can_interrupt, fight: not target_recovering}
  dodge:
    do: dodge
    go: {fight: done and distance < near and not target_immune, run: done}
  stomp:
    do: [pounce, chase]          # with no jump that would land, it uses its sword
    go: {dodge: in_danger and grounded and time > 0.1 and not can_interrupt, run: not knows or time > 1.5}
  flank:
    do: [flank, chase]
    go: {dodge: in_danger and time > 0.6, fight: time > 0.6}
