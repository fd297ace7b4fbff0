# yaml-language-server: $schema=schemas/skins.json
# Paint over goblin.png while the game runs: every save shows at once.
skins:
  goblin:
    sheet: goblin.png
    frame: [32, 24]                   # pixels; frames count from 0, along the rows
    feet: [14, 24]
    pixels_per_tile: 16
    animations:                       # by the name of an attack, a state or a move
      idle: {frames: [0, 1], fps: 3}
      walk: {frames: [2, 3, 4, 5], fps: 10}
      jump: [6]
      attack: {frames: [7, 8, 9, 10], strike: 2}    # the third shows as the blow lands
      jeer: {frames: [11, 12], fps: 6}
      hitstun: [13]
      death: {frames: [13, 14, 15], fps: 8}
