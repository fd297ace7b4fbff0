# yaml-language-server: $schema=../assets/schemas/archetype.json
# On your side. It keeps up with you, fights what it sees, and comes back with you at a checkpoint.
team: player
health: 6
body: {width: 0.9, height: 0.7}
movement: {run_speed: 9, acceleration: 80, air_acceleration: 55, jump_height: 3.6}
vision: {calm: {radius: 7, angle: 360}, chase: {radius: 10, angle: 360}, memory: 1}
navigation: {kind: planner}
attack: {reach: 0.9, windup: 0.25, cooldown: 0.9, knockback: 5}
defence: {poise: 1}
start: heel
states:
  heel:
    do: {follow: player}
    go: {fight: sees and distance < 7 and distance_to(player) < 6 and time > 0.5}
  fight: {do: chase, go: {heel: done or not knows or distance_to(player) > 10}}
look: {sprite: dog}
