# yaml-language-server: $schema=assets/schemas/game.json
title: "Game 1"
subtitle: Mind the goblins.
campaign: [starter, burrow]     # files in levels/
title_level: burrow             # it plays behind the menu
ending: The burrow is yours. Thank you for playing!
