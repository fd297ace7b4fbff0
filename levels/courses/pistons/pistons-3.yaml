# yaml-language-server: $schema=../../../assets/schemas/level.json
name: pistons-3
grid: |
  ............................#........
  ............................#.....P..
  #####################################
  #####################################
platforms:
  - {size: [2.0, 1.5], path: [[10.5, 4.75], [10.5, 2.75]], speed: 1.00, spin: 0, kind: solid}
  - {size: [1.0, 1.5], path: [[20.5, 2.75], [27.0, 2.75]], speed: 1.00, spin: 0, kind: solid}
enemies:
  - {archetype: runner, at: [2.5, 2.0]}
