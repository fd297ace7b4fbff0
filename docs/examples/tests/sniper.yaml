# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A jump after the sniper's aim is locked escapes the beam, and standing still does not
level:
  grid: |
    .....................
    .....................
    .P.................s.
    #####################
  legend: {s: {enemy: sniper, facing: left}}
inputs: 100 -, 30 J, 200 -
expect:
  - {always: health == 5, before: 4.5}
  - finally: health == 3
