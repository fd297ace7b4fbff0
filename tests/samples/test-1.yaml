name: A grunt that is dropped in comes for the player
level:
  grid: |
    ..P.............
    ################
  vars: {wave: 0}
inputs: "30 R, 10 -"
seconds: 4
seeds: [3]
set: ["grunt:vision.always_aware=true"]
vars: {level.wave: 2}
sandbox:
  - {tick: 20, spawn: grunt, at: [12.5, 1], id: late}
expect:
  - eventually: [late.state == alert, late.state == chase]
  - {never: player.health < 5, before: 1}
  - always: level.wave == 2
  - finally: alive(late) == 1
