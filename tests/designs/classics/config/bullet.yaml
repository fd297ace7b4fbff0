health: 1
movement: {ghost: true, run_speed: 6}
attack: {kind: contact}
defence: {stomp: 1}
start: fly
states: {fly: {do: {press: F}, on: {every 4: remove}}}
