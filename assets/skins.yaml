# yaml-language-server: $schema=schemas/skins.json
# What an archetype's look.sprite can name. A game's own assets/skins.yaml adds to these.
skins:
  hero:
    prefix: ":resources:images/animated_characters/female_adventurer/femaleAdventurer_"
    animations:
      walk: [walk0, walk1, walk2, walk3, walk4, walk5, walk6, walk7]
      jump: [jump]
      fall: [fall]
      climb: [climb0, climb1]
      dash: [walk0]
      wall: [jump]
    weapon: sword
    overhang: 1.5
    outline: true
    gait: stride
  zombie:
    extends: hero
    prefix: ":resources:images/animated_characters/zombie/zombie_"
    weapon: club
  ranger:
    extends: hero
    prefix: ":resources:images/animated_characters/male_adventurer/maleAdventurer_"
    weapon: bow
  robot: {extends: hero, prefix: ":resources:images/animated_characters/robot/robot_"}
  woman: {extends: hero, prefix: ":resources:images/animated_characters/female_person/femalePerson_"}
  man: {extends: hero, prefix: ":resources:images/animated_characters/male_person/malePerson_"}
  alien:
    extends: hero
    prefix: ":resources:images/alien/alienBlue_"
    animations: {idle: [front], walk: [walk1, walk2], climb: [climb1, climb2], dash: [walk2]}

  knight:
    sheet: "drawn:knight"
    frame: [96, 128]
    animations: {walk: [1-8], jump: [9], fall: [10], climb: [11, 12], dash: [13], wall: [14]}
    feet: [48, 128]
    weapon: sword
    overhang: 1.6
    outline: true
    gait: stride
  guard: {extends: knight, sheet: "drawn:guard", weapon: spear}
  soldier_orange: {extends: knight, sheet: "drawn:soldier_orange", weapon: club}
  soldier_blue: {extends: knight, sheet: "drawn:soldier_blue"}
  wizard: {extends: knight, sheet: "drawn:wizard", weapon: staff}
  ninja: {extends: knight, sheet: "drawn:ninja"}
  climber: {extends: knight, sheet: "drawn:climber", weapon: club}
  rival: {extends: knight, sheet: "drawn:rival"}

  boar:
    sheet: "drawn:boar"
    frame: [128, 96]
    animations: {walk: [1-4], jump: [1], fall: [3]}
    overhang: 1.4
    outline: true
    gait: bounce
  dog: {extends: boar, sheet: "drawn:dog"}
  rabbit: {extends: boar, sheet: "drawn:rabbit"}
  toadstool: {extends: boar, sheet: "drawn:toadstool"}
  cannon: {extends: boar, sheet: "drawn:cannon"}
  bomb: {extends: boar, sheet: "drawn:bomb"}
  turtle: {extends: boar, sheet: "drawn:turtle", animations: {hide: [5], kicked: [5], slide: [5-7]}}
  miner: {extends: boar, sheet: "drawn:miner", animations: {hide: [5]}}
  mimic: {extends: boar, sheet: "drawn:mimic", animations: {lurk: [5]}, gait: none}
  crusher: {extends: boar, sheet: "drawn:crusher", animations: {shake: [5], drop: [5]}, gait: none}
  plant:
    extends: boar
    sheet: "drawn:plant"
    animations: {bite: [1-4], rise: {frames: [7-5], loop: false}, sink: {frames: [5-7], loop: false}}
  golem:
    extends: boar
    sheet: "drawn:golem"
    animations: {attack: [5, 6]}
    projectiles: {slam: {image: "drawn:shockwave", length: 1}}
  ghost:
    sheet: "drawn:ghost"
    frame: [128, 96]
    animations: {idle: {frames: [1-4], fps: 8}}
    overhang: 1.4
    outline: true
    gait: hover
  skull: {extends: ghost, sheet: "drawn:skull"}
  cloud: {extends: ghost, sheet: "drawn:storm_cloud"}
  bat:
    extends: ghost
    sheet: "drawn:bat"
    animations: {idle: {frames: [0, 1, 2, 3], fps: 14}, sleep: [5]}
    overhang: 1.8

  slime_block:
    prefix: ":resources:images/enemies/"
    idle: slimeBlock
    faces: left
    overhang: 1.15
    outline: true
    gait: bounce
  mouse: {extends: slime_block, idle: mouse, overhang: 1.7}
  ladybug: {extends: slime_block, idle: ladybug, overhang: 1.5}
  frog: {extends: slime_block, idle: frog, jump: frog_move, fall: frog_move, overhang: 1.4}
  slime_blue: {extends: slime_block, idle: slimeBlue, walk: [slimeBlue, slimeBlue_move]}
  slime_green: {extends: slime_block, idle: slimeGreen}
  slime_purple: {extends: slime_block, idle: slimePurple}
  worm_green: {extends: worm_pink, idle: wormGreen, walk: [wormGreen, wormGreen_move]}
  worm_pink: {extends: slime_block, idle: wormPink, overhang: 1.7}
  half_saw: {extends: slime_block, idle: sawHalf, overhang: 1.4}
  saw: {extends: slime_block, idle: saw, gait: spin}
  bee: {extends: slime_block, idle: bee, gait: hover, overhang: 1.4}
  fly: {extends: bee, idle: fly, overhang: 1.3}
  fish_green: {extends: bee, idle: fishGreen}
  fish_pink: {extends: bee, idle: fishPink}
