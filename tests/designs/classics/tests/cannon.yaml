# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: A cannon turns to fire, and is shy at close range
level:
  grid: |
    .......................
    P.....c................
    #######################
  legend: {c: {enemy: cannon}}
inputs: 200 -, 40 R, 300 -
expect:
  - {eventually: health == 4, before: 3.3}
  - {never: alive(bullet) > 0, after: 6.2}
