# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A bomber's blast hurts friend and foe and sets off another, but a wall shields
level:
  grid: |
    .........#....
    .w.g.b.P.#h...
    ##############
  legend:
    b: {enemy: bomber}
    g: {enemy: bomber, set: {vision: {calm: {radius: 0}}, movement: {walk_speed: 0}}}
    w: {enemy: walker, set: {movement: {walk_speed: 0}}}
    h: {enemy: turret, id: hidden}
seconds: 4
expect:
  - {always: health == 5, before: 1.3}
  - eventually: alive(bomber) == 0 and alive(walker) == 0
  - finally: health == 3 and hidden.health == 4
