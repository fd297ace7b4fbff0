# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A walker walks off a ledge, and a turner turns back
level:
  grid: |
    P#..w......t..
    ##.####...####
    ##.####...####
    ##############
  legend: {w: {enemy: walker, id: walker}, t: {enemy: turner, id: turner}}
expect:
  - {eventually: walker.y == 1, before: 3}
  - always: turner.y == 3
  - eventually: [turner.vx > 0, turner.vx < 0, turner.vx > 0, turner.vx < 0, turner.vx > 0]
