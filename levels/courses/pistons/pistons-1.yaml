# yaml-language-server: $schema=../../../assets/schemas/level.json
name: pistons-1
grid: |
  ................................#................
  ..P.............................#................
  #################################################
  #################################################
platforms:
  - {size: [1.0, 2.5], path: [[40.5, 3.25], [34.0, 3.25]], speed: 3.00, spin: 0, kind: solid}
  - {size: [1.0, 2.5], path: [[26.5, 8.25], [26.5, 2.5]], speed: 4.00, spin: 0, kind: solid}
  - {size: [1.0, 2.5], path: [[14.5, 6.25], [14.5, 3.25]], speed: 8.00, spin: 0, kind: solid}
enemies:
  - {archetype: runner, at: [46.5, 2.0]}
