# yaml-language-server: $schema=schemas/game.json
title: Sensor Platformer
subtitle: The enemies play by your rules.
ending: "Every enemy that you met had only your buttons, and a few rays to feel its way with. Press {overlay} in any level to watch them think, and {tuning} to change their minds.\nTo make your own, run: platformer init my-game"
# The levels of the game in order, by their names in levels/.
campaign:
  - meadow
  - watch
  - gulch
  - tower
  - hive
  - ferries
  - hunted
  - arena
  - lair
  # The second act.
  - shaft
  - kennel
  - manor
  - vault
  - feud
  - peaks
  - throne
# Listed after the campaign, and not part of it.
extras:
  - playground
  - skirmish
# What the second act lets you find and keep. Its levels have the phases that give the moves.
vars: {wall_jump: 0, dash: 0}
items:
  gloves: {take: [{let: {game.wall_jump: 1}}, {say: "Climbing gloves! I can jump off walls."}]}
  boots: {take: [{let: {game.dash: 1}}, {say: "Winged boots! I can dash: {dash}"}]}
