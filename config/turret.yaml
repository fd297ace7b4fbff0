# yaml-language-server: $schema=../assets/schemas/archetype.json
# Bolted down. It turns to face you, and fires straight ahead while you are level with it.
health: 4
body: {width: 1, height: 0.9}
movement: {walk_speed: 0, run_speed: 0}
vision: {calm: {radius: 12, angle: 360}, chase: {angle: 360}}
attack: {kind: ranged, aim: ahead, reach: 12, windup: 0.5, cooldown: 1.4, interruptible: false}
defence: {anchored: true, poise: 1}
start: watch
states:
  watch: {do: face, go: {fire: sees and -2 < dy < 2 and ready(attack)}}
  fire: {do: attack, go: {watch: done}}
look: {sprite: cannon}
