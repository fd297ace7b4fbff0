# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A charger paws, rushes under a jump, and is dazed by the wall
level:
  grid: |
    #...P.....c.
    ############
  legend: {c: {enemy: charger, id: boar, facing: left}}
inputs: 40 -, 30 J, 150 -
expect:
  - eventually: [boar.state == paw, boar.state == rush and boar.vx == -13, boar.state == dazed]
  - {never: boar.state == rush, before: 0.6}
  - always: health == 5
