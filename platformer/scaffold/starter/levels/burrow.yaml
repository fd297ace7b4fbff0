# yaml-language-server: $schema=../assets/schemas/level.json
name: Goblin Burrow
theme: burrow                         # assets/themes.yaml
grid: |
  ..................................####..
  ..................................####..
  ..................................####..
  ..................oko.............####..
  .................=====............####..
  .........................h....o.o..D....
  ........o...............##.........D....
  ..P..............g......##..C....g.D..G.
  ###########..###########################
  ###########..###########################
legend:
  g: {enemy: goblin, facing: left}    # config/goblin.yaml
  h: {item: heart}                    # it heals 1, and is left alone at full health
  k: {item: key}
  D: {door: gate, key: key}
triggers:
  - when: has(key)                    # or where the player is: box: [left, bottom, right, top]
    do:
      - {spawn: goblin, at: [14.5, 2], group: thieves}
      - {say: That is our key!, to: thieves}
