# yaml-language-server: $schema=../assets/schemas/archetype.json
# A soldier of the other side.
extends: soldier
team: blue
look: {sprite: soldier_blue}
