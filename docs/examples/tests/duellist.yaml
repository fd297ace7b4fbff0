# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A duellist uses each of its moves, and never one twice running
level:
  grid: |
    #..................#
    #......P...d.......#
    ####################
  legend:
    d:
      enemy: duellist
      id: foe
      set:      # These rules only keep count for the test.
        vars: {last: 0, repeats: 0}
        states:
          combo: {on: {enter: {let: {repeats: repeats + (last == 1), last: 1}}}}
          thrust: {on: {enter: {let: {repeats: repeats + (last == 2), last: 2}}}}
          feint: {on: {enter: {let: {repeats: repeats + (last == 3), last: 3}}}}
  player: {set: {health: 99}}
seconds: 20
expect:
  - eventually: foe.state == combo and health < 99
  - eventually: foe.state == thrust
  - eventually: foe.state == feint
  - never: foe.repeats
