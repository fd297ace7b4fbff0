# yaml-language-server: $schema=../../assets/schemas/level.json
# The scene of the README's film, in which shadow.yaml follows the player. To make it again:
#   platformer simulate moves.yaml --inputs moves.txt --record moves.rec
#   platformer export moves.rec ../images/moves.gif --fit --size 800x450 --layers labels,arcs --no-hud
name: Moves
player: {set: {movement: {wall_jump: {height: 3}, dash: {distance: 4}}}}
grid: |
  ...........................
  ...........................
  ...........................
  ...........................
  ...........................
  ...............##...#######
  ...............##...#######
  ...............##...#######
  ...............##...#######
  ....................#######
  ....................#######
  ....P...............#######
  ######........#############
  ######........#############
  ######........#############
enemies:
  - {archetype: shadow.yaml, id: shadow, at: [1, 3], set: {behaviour: {alert_time: 1.6}}}
