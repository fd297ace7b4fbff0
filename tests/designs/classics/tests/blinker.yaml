# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: A blinker shrugs off a shot, and minds a stare
level:
  grid: |
    ....................
    .P.....b............
    ####################
  legend: {b: {enemy: blinker, id: it, facing: left}}
set: ["player:attack.kind=ranged", "player:attack.reach=12"]
inputs: 1 A, 240 -
expect:
  - {eventually: it.x > 10, before: 1.5}
  - {never: it.state == chase, before: 2}
  - finally: it.state == chase and it.health == 6
