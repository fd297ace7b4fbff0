# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A giant's shockwaves run both ways along the floor, and rocks hit one who is above them
level:
  grid: |
    ##########################
    ..........................
    ..........................
    ...P......................
    ..===.....................
    ..........................
    .a...........G.........a..
    ##########################
  legend:
    G: {enemy: giant, facing: left, set: {movement: {run_speed: 0}, behaviour: {alert_time: 0}}}
    a: {enemy: walker, set: {team: prey, defence: {neutral: true}, movement: {walk_speed: 0}}}
seconds: 12
expect:
  - eventually: alive(walker) == 0
  - eventually: health < 5 and y >= 3
