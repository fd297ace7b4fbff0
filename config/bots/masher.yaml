# yaml-language-server: $schema=../../assets/schemas/archetype.json
# Runs for the goal. At whoever is in the way, it walks up and taps Attack.
numbers:
  near: 3.5                      # tiles at which it takes up a fight,
  far: 5                         # and drops it
  heart_range: 10                # tiles that it goes out of its way for a heart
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
    go:
      fight: &in_the_way grounded and -0.5 < dx < near and -1.6 < dy < 1.6 and not target_immune
      heal: grounded and health < max_health and distance_to(heart) < heart_range
  heal:
    set: {navigation: {uses: []}}
    do: {go_to: heart}
    go:
      fight: *in_the_way
      run: done or health == max_health or not distance_to(heart) < 2 * heart_range
  fight:
    do: chase
    go: {run: not knows or target_immune or distance > far or dy > 2.6 or dy < -2.6}
