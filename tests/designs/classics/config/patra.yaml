# It cannot be hurt until the eyes that circle it are dead.
movement: {flying: true}
start: hover
states: {hover: {}}
on: {spawned: {spawn: eye, after: 0.5, repeat: 4}}
phases: {guarded: {when: near(eye, 4), set: {defence: {invulnerable: true}}}}
