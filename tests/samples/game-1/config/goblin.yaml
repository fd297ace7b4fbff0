# yaml-language-server: $schema=../assets/schemas/archetype.json
# It cannot chase you for long without stopping to jeer, which is your chance.
extends: grunt
health: 2
body: {width: 0.7, height: 1.1}
movement: {run_speed: 6.5}
navigation: {kind: planner}
look: {sprite: goblin}                # assets/skins.yaml
numbers: {jeer_time: 0.9}
states:
  chase: {go: {jeer: time > 2.5 and grounded and distance > 2}}
  jeer: {do: wait, go: {chase: time > jeer_time}}     # its animation and its sound have this name
