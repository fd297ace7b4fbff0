health: 1
body: {width: 0.5, height: 0.5}
movement: {ghost: true, run_speed: 14, air_acceleration: 200}
attack: {kind: contact}
start: orbit
states: {orbit: {do: {go_to: {from: owner, offset: [2 * cos(age * 180), 2 * sin(age * 180)]}}}}
