# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A helmet shrugs off blows while it hides, and can be killed when it looks out
level:
  grid: |
    .......
    .P.h...
    #######
  legend: {h: {enemy: helmet, id: hat}}
inputs: 8 R, 10 A, 20 -, 10 A, 50 -, 10 A
expect:
  - {always: hat.state == hide and hat.health == 1, before: 1.5}
  - finally: alive(hat) == 0
