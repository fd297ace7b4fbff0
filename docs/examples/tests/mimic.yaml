# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A mimic lies still until it is touched, and leaves coins
level:
  grid: |
    #.........#
    #.........#
    #.P..m....#
    ###########
  legend: {m: {enemy: mimic, id: chest, set: {health: 1}}}
inputs: 120 -, 18 R, 70 -, 12 L, 1 A, 40 -, 40 L, 60 R
expect:
  - {always: chest.state == lurk and chest.x == 5.5, before: 2}
  - eventually: [chest.state == wake, health == 3, alive(chest) == 0, has(coin) == 3]
