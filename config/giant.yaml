# yaml-language-server: $schema=../assets/schemas/archetype.json
# Its slam sends a shockwave each way along the floor, and shakes rocks down round you.
name: Stone Giant
health: 20
body: {width: 2.4, height: 3.2}
movement: {walk_speed: 1, run_speed: 2.2, jump_height: 0, step_height: 1}
vision: {calm: {radius: 12, angle: 360}, chase: {radius: 20, angle: 360}}
attack: {interruptible: false, recovery: 0.9, aim: ahead, projectile_size: 0.7}
attacks:
  swat: {reach: 1.5, windup: 0.7, cooldown: 2, damage: 2, knockback: 14}
  slam: {kind: ranged, windup: 1, cooldown: 4, count: 2, angle: 90, spread: 180, muzzle_height: 0.13, pierce: 9}
  rock: {kind: ranged, angle: -90, projectile_speed: 0.5, gravity: 12}
states:
  chase: {do: {chase: [swat]}, go: {slam: knows and ready(slam) and not attacking}}
  slam:
    do: {attack: slam}
    on: {strike: {fire: rock, count: 3, at: {from: target, offset: ["random(-4, 4)", 7]}}}
    go: {chase: done}
defence: {anchored: true, poise: 1}
look: {sprite: golem}
