# yaml-language-server: $schema=../../../assets/schemas/test.json
name: Three hits stagger a duellist in the middle of an attack
level:
  grid: |
    #....#
    #..Pd#
    ######
  legend: {d: {enemy: duellist, id: foe, facing: left}}
  player: {set: {defence: {invulnerable: true}}}
inputs: 70 -, 1 A, 24 -, 1 A, 29 -, 1 A, 130 -
expect:
  - eventually: [foe.hits == 2 and foe.attacking, foe.state == stagger and foe.health == 12, foe.hits == 0]
  - {never: foe.attacking, after: 2.2, before: 3.6}
