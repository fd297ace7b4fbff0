# yaml-language-server: $schema=../../../assets/schemas/test.json
name: An axe that is jumped comes back from behind
level:
  grid: |
    ...............
    ...............
    ......P.....k..
    ###############
  legend: {k: {enemy: axe-knight, id: knight, facing: left, set: {attacks: {high: {weight: 0}}}}}
inputs: 120 -, 16 J, 90 -
expect:
  - {always: health == 5, before: 2.6}
  - eventually: health == 4 and vx > 0
