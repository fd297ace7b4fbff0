# yaml-language-server: $schema=../assets/schemas/archetype.json
# Has exactly the player's moves, and races for the goal. If it gets there first, it turns to fight.
extends: player
health: 4
vision: {always_aware: true}
navigation: {kind: planner}
attack: {windup: 0.4, recovery: 0.35, cooldown: 1}
defence: {poise: 1}
numbers: {head_start: 0.6}       # seconds that it gives you
start: ready
states:
  ready: {do: face, tags: [calm], go: {steady: distance_to(player) < 4.5}}
  steady: {do: wait, cue: alert, on: {enter: {say: Race you!}}, go: {race: time > head_start}}
  race: {do: {go_to: goal}, go: {lost: done and dy > -1, won: done}}
  won: {do: face, cue: anger, on: {enter: {say: I win! Come and get me.}}, go: {chase: distance < 7 and dy > -1}}
  lost: {do: wait, cue: dazed, on: {enter: {say: You win this one.}}}
look: {sprite: rival}
