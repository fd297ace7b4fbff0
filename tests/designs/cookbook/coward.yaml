# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A coward flees over a gap that it can clear, and bites when it is cornered
level:
  grid: |
    P...c....................
    ########...##............
  legend: {c: {enemy: coward, id: rat, facing: left}}
set: ["player:defence.anchored=true"]
sandbox: [{tick: 201, teleport: [11, 1]}]
seconds: 6.7
expect:
  - {eventually: rat.x > 11, before: 3.3}
  - {eventually: [rat.state == bite, health < 5], after: 3.3}
  - always: alive(rat) == 1
