# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A spook comes through a wall, but only while the player looks away
level:
  grid: |
    ......##.....
    ......##..s..
    ..P...##.....
    #############
  legend: {s: {enemy: spook, id: spook}}
inputs: 60 -, 1 L, 70 -, 1 R, 100 -, 1 L, 150 -
expect:
  - {always: spook.x == 10.5, before: 1}
  - {always: spook.vx == 0 and 6 < spook.x < 8, after: 2.6, before: 3.8}
  - eventually: [spook.state == creep, spook.state == faded, health < 5]
