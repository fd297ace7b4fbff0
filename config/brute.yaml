# yaml-language-server: $schema=../assets/schemas/archetype.json
# Slow and strong. Hitting it does not stop its long wind-up, so the player must dodge.
extends: grunt
health: 10
body: {width: 1.4, height: 1.8}
movement: {walk_speed: 1.3, run_speed: 3.2, jump_height: 1.4, time_to_apex: 0.3}
behaviour: {hitstun_time: 0.15}
navigation: {kind: careful}
attack:
  reach: 1.7
  damage: 3
  windup: 0.9
  recovery: 0.7          # the moment to hit back
  cooldown: 1.3
  knockback: 14
  interruptible: false
look: {sprite: slime_block}
