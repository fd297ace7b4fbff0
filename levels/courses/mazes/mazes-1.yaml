# yaml-language-server: $schema=../../../assets/schemas/level.json
name: mazes-1
grid: |
  ############################
  #..............#H.HP....H..#
  #############H##H#H####HH###
  #############H##H#H####HH###
  #############H##H#H####HH###
  #............H..H.H...#HH..#
  #.##H#########.######HH#####
  #..#H......#......HH.HH....#
  ############.####HHH##.#####
  #.......#........HHH.......#
  ##H##H#H##########H####H####
  ##H##H#H##########H####H####
  ##H##H#H##########H####H####
  #.H..H#H.........HH....HH.H#
  ####H############H.#####H#H#
  #...H...#........H...#..H.H#
  ############################
player: {set: {body: {width: 0.75, height: 0.9}}}
enemies:
  - {archetype: runner, at: [13.5, 1.0], set: {body: {width: 0.75, height: 0.9}, movement: {run_speed: 5, jump_height: 0.5, time_to_apex: 0.2}}}
