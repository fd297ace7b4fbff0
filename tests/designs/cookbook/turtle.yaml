# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A stomped turtle hides, is kicked through two walkers, and comes back off the wall
level:
  grid: |
    #...P..............#
    #..................#
    #..................#
    #...t.....a..a.....#
    ####################
  legend:
    t: {enemy: turtle, id: turtle, set: {movement: {walk_speed: 0}}}
    a: {enemy: walker, set: {movement: {walk_speed: 0}}}
inputs: 20 -, 12 L, 50 -, 14 R, 200 -
expect:
  - eventually:
      - turtle.state == hide
      - turtle.vx == 12
      - alive(walker) == 0 and health == 5
      - turtle.vx == -12
      - health == 3
  - always: alive(turtle) == 1
