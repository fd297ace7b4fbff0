# yaml-language-server: $schema=../../assets/schemas/archetype.json
# Runs for the goal. At whoever is in the way, it walks up and taps Attack.
numbers: {near: 3.5, far: 5}      # tiles at which it takes up a fight, and drops it
vision:
  calm: {radius: 9, angle: 360}
  chase: {radius: 9, angle: 360}
  interval: 0.05
  memory: 0.3
navigation: {kind: planner, uses: [switches, keys, breakables, guards, hunches]}
start: run
states:
  run:
    do: {go_to: goal}
    go: {fight: grounded and -0.5 < dx < near and -1.6 < dy < 1.6 and not target_immune}
  fight:
    do: chase
    go: {run: not knows or target_immune or distance > far or dy > 2.6 or dy < -2.6}
