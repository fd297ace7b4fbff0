# Peaceful until it is stared at. No shot can hit it: it is somewhere else.
health: 6
vision: {calm: {radius: 14, angle: 360}, chase: {radius: 16, angle: 360}}
vars: {stare: 0}
start: graze
on:
  every 0.25: {let: {stare: (stare + 1) * watched}}
  hit:
    - {heal: damage, if: blow == ranged}
    - {teleport: {offset: [-random(3, 5), 0]}, if: blow == ranged}
states: {graze: {go: {chase: stare > 8}}}
