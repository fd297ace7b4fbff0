# Waits until you are in line with it, slides at you, and creeps back.
movement: {flying: true, run_speed: 14, air_acceleration: 200}
vision: {calm: {radius: 12, angle: 360}, chase: {radius: 16, angle: 360}}
attack: {kind: contact}
defence: {invulnerable: true}
start: set
states:
  set: {do: face, go: {slide: sees and abs(dy) < 0.5 and dx > 0}}
  slide: {do: {press: F}, on: {bumped: {go: back}}}
  back: {do: {go_to: home}, go: {set: done}}
