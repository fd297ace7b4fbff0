# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Picks your pocket and runs. Catch it, and it drops all that it took.
health: 2
body: {width: 0.7, height: 1.2}
movement: {run_speed: 7.5}
vision: {calm: {radius: 10, angle: 360}, chase: {radius: 14, angle: 360}}
attack: {kind: contact, damage: 0, knockback: 0}
vars: {loot: 0}
start: lurk
states:
  lurk: {do: face, go: {sneak: sees and target.has(coin)}}
  sneak: {do: chase, go: {escape: has(coin), lurk: done or not target.has(coin)}}
  escape: {do: flee, set: {attack: {kind: none}}, go: {lurk: not has(coin)}}
on:
  struck:
    - {let: {loot: "min(other.has(coin), 3)"}}
    - {give: coin, count: -loot, to: other}
    - {give: coin, count: loot}
  hit: {drop: coin}
look: {sprite: ninja, tint: "#c0ffc0"}
