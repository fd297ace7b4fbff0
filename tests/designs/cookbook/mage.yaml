# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A mage's orb follows the player onto a ledge, and the mage blinks behind them
level:
  grid: |
    ......................
    ......................
    .........=............
    ......................
    .........P.........m..
    ######################
  legend: {m: {enemy: mage, id: mage, facing: left}}
inputs: 50 -, 30 J, 120 -
seeds: 3
expect:
  - eventually: [y == 4 and vy == 0, health == 4]
  - eventually: [mage.state == blink, mage.x < 6 and mage.facing == 1 and mage.state == cast]
