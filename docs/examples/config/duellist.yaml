# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Never makes the same move twice running. Three hits break its poise, whatever it is doing.
name: The Duellist
health: 15
vision: {calm: {radius: 12, angle: 360}, chase: {radius: 20, angle: 360}}
attack: {reach: 1.4, windup: 0.3, recovery: 0.1, cooldown: 0, knockback: 2, interruptible: false}
attacks: {cut: {lunge: 6}, finish: {windup: 0.6, recovery: 0.7, damage: 2, knockback: 12, lunge: 10}}
vars: {hits: 0}
on: {hit: {let: {hits: hits + 1}}}
always: {stagger: hits >= 3}
states:
  chase: {do: {go_to: target}, go: {pick: distance < 2.5 and dx >= 0}}
  pick: {do: {choose: {combo: 3, thrust: 2, feint: 1}, no_repeat: true}}
  combo: {do: [{attack: cut}, {attack: cut}, {attack: finish}], go: {chase: done}}
  thrust: {do: {attack: finish}, go: {chase: done}}
  feint: {do: [{press: 15 BJ}, face, {wait: 0.5}], go: {chase: done}}
  stagger: {on: {enter: cancel, leave: {let: {hits: 0}}}, do: {wait: 1.5}, cue: dazed, go: {chase: done}}
look: {sprite: rival}
