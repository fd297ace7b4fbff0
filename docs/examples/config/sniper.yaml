# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Its line follows you, then holds still for the last half second. Move then, or take cover.
health: 2
movement: {walk_speed: 0, run_speed: 0}
vision: {calm: {radius: 22, angle: 120}, chase: {radius: 26, angle: 360}}
behaviour: {alert_time: 0.3}
attack: {kind: beam, reach: 26, damage: 2, windup: 1.6, lock: 0.5, cooldown: 1.5, muzzle_height: 0.6}
look: {sprite: ranger, tint: "#c0c0c0"}
