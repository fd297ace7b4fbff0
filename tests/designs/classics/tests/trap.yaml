# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: A blade trap is sprung only by one who comes into line
level:
  grid: |
    #P.........#
    ###........#
    ###.......t#
    ############
  legend: {t: {enemy: trap, id: trap}}
inputs: 60 -, 25 R, 400 -
expect:
  - {always: trap.state == set, before: 1.2}
  - eventually: [trap.state == slide, health == 4, trap.state == back, trap.x > 10]
