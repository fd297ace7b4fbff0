# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A hopper comes by hops
level:
  grid: |
    P......h
    ########
  legend: {h: {enemy: hopper, id: frog}}
seconds: 4
expect:
  - eventually: [frog.state == sit, frog.vy > 0, frog.state == sit, frog.vy > 0, health < 5]
