# A level as the first release read it. Never edit this file.
name: Sample
theme: cave
grid: |
  ......==........
  .P.o.C.^./\..gG.
  ####X###########
legend:
  g: {enemy: grunt}
  X: solid
enemies:
  - {archetype: archetype-1.yaml, at: [12.5, 1], facing: left, id: guard, patrol: [11, 13],
     guards_goal: true, set: {health: 2}}
polygons:
  - {points: [[0, 4], [2, 4], [2, 5]], kind: one_way}
platforms:
  - {size: [3, 0.5], path: [[5.5, 5], [8.5, 5]], speed: 2, spin: 10, kind: solid}
signs:
  - {at: [2.5, 1], text: Hello}
