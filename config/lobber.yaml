# yaml-language-server: $schema=../assets/schemas/archetype.json
# Lobs over walls and onto ledges. A mark shows where each will land.
health: 2
body: {width: 0.9, height: 1.1}
movement: {walk_speed: 1, run_speed: 2.5, jump_height: 1.2, time_to_apex: 0.25}
vision: {calm: {radius: 11, angle: 180}, chase: {angle: 360}, memory: 4}
behaviour: {keep_distance: 3, alert_time: 0.6}
navigation: {max_drop: 1}
attack: {kind: ranged, reach: 11, gravity: 22, projectile_speed: 7, windup: 0.6, cooldown: 1.8}
defence: {stomp: 1, poise: 1}
look: {sprite: toadstool}
