# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: A chained beast snaps short of one who keeps away
level:
  grid: |
    ............
    .P....c.....
    ############
  legend: {c: {enemy: chomp, id: dog}}
seconds: 5
expect:
  - eventually: [dog.x < 3.6, dog.x > 6, dog.x < 3.6]
  - never: dog.from_home > 3.5 or health < 5
