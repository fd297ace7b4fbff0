# Fires bullets that can be stomped, but holds its fire while you stand beside it.
vision: {always_aware: true}
defence: {invulnerable: true, anchored: true}
start: aim
states: {aim: {do: face, on: {every 2: {spawn: bullet, if: abs(dx) > 2}}}}
