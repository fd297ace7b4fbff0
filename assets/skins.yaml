# What an archetype's look.sprite can name. The keys are described in platformer/look/skins.py.
skins:
  hero: &humanoid
    prefix: ":resources:images/animated_characters/female_adventurer/femaleAdventurer_"
    idle: idle
    walk: [walk0, walk1, walk2, walk3, walk4, walk5, walk6, walk7]
    jump: jump
    fall: fall
    weapon: sword
    overhang: 1.5
  zombie:
    <<: *humanoid
    prefix: ":resources:images/animated_characters/zombie/zombie_"
    weapon: club
  ranger:
    <<: *humanoid
    prefix: ":resources:images/animated_characters/male_adventurer/maleAdventurer_"
    weapon: bow
  robot:
    <<: *humanoid
    prefix: ":resources:images/animated_characters/robot/robot_"
  woman:
    <<: *humanoid
    prefix: ":resources:images/animated_characters/female_person/femalePerson_"
  man:
    <<: *humanoid
    prefix: ":resources:images/animated_characters/male_person/malePerson_"
  alien:
    prefix: ":resources:images/alien/alienBlue_"
    idle: front
    walk: [walk1, walk2]
    jump: jump
    fall: fall
    weapon: sword
    overhang: 1.5

  slime_block: &creature
    prefix: ":resources:images/enemies/"
    idle: slimeBlock
    faces: left
    gait: bounce
  mouse: {<<: *creature, idle: mouse, overhang: 1.7}
  ladybug: {<<: *creature, idle: ladybug, overhang: 1.5}
  frog: {<<: *creature, idle: frog, jump: frog_move, fall: frog_move, overhang: 1.4}
  slime_blue: {<<: *creature, idle: slimeBlue, walk: [slimeBlue, slimeBlue_move]}
  slime_green: {<<: *creature, idle: slimeGreen}
  slime_purple: {<<: *creature, idle: slimePurple}
  worm_green: {<<: *creature, idle: wormGreen, walk: [wormGreen, wormGreen_move], overhang: 1.7}
  worm_pink: {<<: *creature, idle: wormPink, overhang: 1.7}
  half_saw: {<<: *creature, idle: sawHalf, overhang: 1.4}
  saw: {<<: *creature, idle: saw, gait: spin}
  bee: {<<: *creature, idle: bee, gait: hover, overhang: 1.4}
  fly: {<<: *creature, idle: fly, gait: hover, overhang: 1.3}
  fish_green: {<<: *creature, idle: fishGreen, gait: hover, overhang: 1.4}
  fish_pink: {<<: *creature, idle: fishPink, gait: hover, overhang: 1.4}
