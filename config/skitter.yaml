# yaml-language-server: $schema=../assets/schemas/archetype.json
# Fast and weak. It rehearses every jump, so it cannot be lured into a pit.
extends: grunt
health: 1
body: {width: 0.9, height: 0.6}
movement: {walk_speed: 3.5, run_speed: 9, jump_height: 3.3}
behaviour: {alert_time: 0.6, idle_time: [0.5, 1.5]}
navigation: {kind: careful}
attack: {reach: 0.6, windup: 0.35, knockback: 6}
look: {sprite: mouse}
