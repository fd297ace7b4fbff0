# Lunges to the end of its chain, and is dragged back.
numbers: {chain: 3}
movement: {flying: true, run_speed: 14, air_acceleration: 400}
vision: {calm: {radius: 7, angle: 360}, chase: {radius: 16, angle: 360}}
attack: {kind: contact}
defence: {invulnerable: true}
start: lurk
states:
  lurk: {do: [{go_to: home}, face], go: {lunge: sees and time > 1.5}}
  lunge: {do: {go_to: target}, go: {strain: from_home > chain or done}}
  strain: {do: [{push: [0, 0]}, {wait: 0.5}], go: {lurk: done}}
