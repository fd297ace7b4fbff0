# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A bat hangs from the ceiling, swoops, and roosts again
level:
  grid: |
    ################
    .........b......
    ................
    ................
    ................
    P...............
    ################
  legend: {b: {enemy: bat, id: bat}}
inputs: 120 -, 50 R, 100 -, 50 L, 200 -
expect:
  - {always: bat.state == sleep and abs(bat.y - 5.4) < 0.01, after: 1.9, before: 2}
  - eventually: [bat.state == wake, bat.state == swoop, health < 5, bat.state == roost]
  - finally: bat.state == sleep and abs(bat.y - 5.4) < 0.01
