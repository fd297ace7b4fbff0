# yaml-language-server: $schema=../assets/schemas/archetype.json
# Someone to talk to. Nobody fights it, and it turns to look at you. A trigger gives it its lines.
team: player
vision: {always_aware: true}
target: {among: allies}
attack: {kind: none}
defence: {ignored: true}
start: stand
states:
  stand: {do: face, tags: [calm]}
look: {sprite: woman}
