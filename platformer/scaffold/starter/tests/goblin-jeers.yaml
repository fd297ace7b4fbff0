# yaml-language-server: $schema=../assets/schemas/test.json
# `platformer test` runs every file here. F7 in the game keeps what you have just played as another.
name: A goblin stops to jeer, and then comes on
level:                                # or the name of one of your levels
  grid: |
    ..............................
    .P..........................g.
    ##############################
  legend:
    g: {enemy: goblin, id: goblin, facing: left}
set: ["goblin:vision.always_aware=true"]
inputs: 30 R, 10 -                    # the player's buttons: 30 ticks of Right, then none
seconds: 10
seeds: 3                              # it must pass with each
expect:
  - eventually: [goblin.state == jeer, goblin.state == chase]     # in this order
  - never: goblin.state == jeer and distance_to(goblin) < 1
  - finally: alive(goblin) == 1
