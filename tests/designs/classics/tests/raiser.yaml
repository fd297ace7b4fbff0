# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: A necromancer raises a fallen friend
level:
  grid: |
    ............
    .Pg...r.....
    ############
  legend: {g: {enemy: grunt, set: {health: 1}}, r: {enemy: raiser}}
inputs: 1 A, 240 -
expect:
  - eventually: [alive(grunt) == 0, alive(risen) == 1, health < 5]
  - never: alive(risen) > 1
