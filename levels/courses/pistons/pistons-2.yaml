# yaml-language-server: $schema=../../../assets/schemas/level.json
name: pistons-2
grid: |
  ................#...........#........
  ................#...........#.....P..
  #####################################
  #####################################
platforms:
  - {size: [2.0, 2.5], path: [[8.5, 3.25], [14.5, 3.25]], speed: 2.00, spin: 0, kind: solid}
  - {size: [2.0, 2.5], path: [[20.5, 3.25], [26.5, 3.25]], speed: 2.00, spin: 0, kind: solid}
enemies:
  - {archetype: runner, at: [2.5, 2.0]}
