# yaml-language-server: $schema=../assets/schemas/level.json
# A brute alone, then three waves in a locked ring, with the first shield.
name: The Arena
theme: desert
grid: |
  ........................................................................................................
  ................................#.......................................................................
  ................................#.......................................................................
  ................................#................................########...............................
  ................................#............................#####......#####...........................
  ................................#............................#..............#...........................
  ................................#oo#oo#...........................................................#.o#.o
  ................................#######...........................................................######
  ................................#######..====.....................o..o..o...................====..######
  ................................#######.........====.............========.............====........######
  ......................................W..................o......................o.................E.....
  ......................................W.................######..............######................E.....
  ......................................W...........................................................E.....
  ....................o.o...........C...W.##.......................========.......................##E..G..
  ...P...............=====.......###########.......=====..............................=====.......########
  #############\.................###############\............................................/############
  ##############\................################\................/########\................/#############
  ########################################################################################################
  ########################################################################################################
  ########################################################################################################
  ########################################################################################################
  ########################################################################################################
legend:
  W: {door: way in, open: true}
  E: {door: way out}
marks: {west: [53, 5], middle: [69, 6], east: [85, 5], west_perch: [59, 11], east_perch: [78, 11], roof: [69, 16]}
enemies:
  - {archetype: brute, id: doorman, at: [26, 5], facing: left, patrol: [22, 28]}
  - {archetype: villager, id: herald, at: [36.5, 8], facing: left}
  - {archetype: drifter, id: drifter, at: [74.5, 15.1], set: {navigation: {direction: right}}}
vars: {wave: 0}
triggers:
  - when: distance_to(herald) < 4
    do: {say: [Three waves wait in the ring., "Fall, and they all get up again."], to: herald}
  - id: first wave
    box: [44, 4, 96, 30]
    do:
      - {shut: way in}
      - {spawn: grunt, at: west_perch, group: wave}
      - {spawn: grunt, at: middle, group: wave}
      - {spawn: skitter, at: east, group: wave}
      # They all know where you are, but only two attack at once, so a crowd can be read.
      - &rouse {apply: {vision: {always_aware: true}, behaviour: {max_attackers: 2}}, to: wave}
      - &count {let: {level.wave: level.wave + 1}}
      - {say: First wave!, to: herald}
  - id: second wave
    when: level.wave == 1 and alive(wave) == 0
    do:
      - {heal: 3}
      - {spawn: heart, at: middle}
      - {spawn: archer, at: west_perch, group: wave}
      - {spawn: knight, at: east, group: wave}
      - {spawn: wasp, at: roof, group: wave}
      - *rouse
      - *count
      - {say: "Second wave! Run past the shield, and hit its back.", to: herald}
  - id: third wave
    when: level.wave == 2 and alive(wave) == 0
    do:
      - {heal: 3}
      - {spawn: heart, at: middle, count: 2}
      - {spawn: lobber, at: east, group: wave}
      - {spawn: brute, at: west, group: wave}
      - {spawn: hunter, at: east_perch, group: wave}
      - *rouse
      - *count
      - {say: Last wave!, to: herald}
  - id: victory
    when: level.wave == 3 and alive(wave) == 0
    do: [{open: way in}, {open: way out}, {say: A champion! The east door is open., to: herald}]
signs:
  - {at: [9.5, 7], text: "Nothing stops a brute's swing.\nStep back, then hit it as it recovers."}
