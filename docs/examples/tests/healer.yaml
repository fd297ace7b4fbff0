# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A healer leaves a whole friend for a wounded one, and mends it
level:
  grid: |
    ...................
    P.a..........h.b...
    ###################
  legend:
    a: {enemy: turret, id: hurt, set: {attack: {damage: 0, knockback: 0}}}
    b: {enemy: turret, set: {attack: {damage: 0}}}
    h: {enemy: healer, id: healer}
inputs: 6 R, 1 A, 24 -, 1 A, 24 -, 1 A, 330 -
expect:
  - eventually: [hurt.health == 1, hurt.health == 3 and healer.x < 9, hurt.health == 4]
  - finally: healer.state == wait and health == 5
