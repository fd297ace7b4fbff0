# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A blow on the shield is answered at once
level:
  grid: |
    .........
    ...P.k...
    #########
  legend: {k: {enemy: counter-knight, id: knight, facing: left}}
inputs: 5 R, 10 A, 15 -
expect:
  - eventually: [knight.state == counter, health == 3]
  - always: knight.health == 9
