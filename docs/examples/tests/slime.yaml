# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A slime splits in two, and the halves do not
level:
  grid: |
    ..............
    ..............
    .....P.s......
    ##############
  legend: {s: {enemy: slime}}
  player: {set: {health: 99}}
bot: masher
seconds: 10
expect:
  - eventually: [alive(slime) == 0 and alive(small-slime) == 2, alive(small-slime) == 0]
  - never: alive(small-slime) > 2
