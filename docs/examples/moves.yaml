# yaml-language-server: $schema=../../assets/schemas/level.json
# The scene of the README's film, in which shadow.yaml follows the player.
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
