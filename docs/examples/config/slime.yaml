# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Splits into two small ones when it dies.
extends: hopper
health: 3
body: {width: 1.6, height: 1.2}
behaviour: {corpse_time: 0}
on:
  died: {spawn: small-slime, count: 2, facing: away}
look: {sprite: slime_blue}
