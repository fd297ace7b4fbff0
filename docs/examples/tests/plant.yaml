# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A plant comes out of its pipe, but not while the player stands beside it
level:
  grid: |
    .........p..
    ........###.
    ........###.
    P.......###.
    ############
  legend: {p: {enemy: plant, id: plant}}
inputs: 170 -, 60 R, 300 -, 25 RJ, 8 R, 60 -
expect:
  - {eventually: [plant.state == bite, plant.state == hide], before: 4}
  - {always: plant.state == hide, after: 4}
  - finally: distance_to(plant) < 1 and health == 5
