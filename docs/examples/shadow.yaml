extends: hunter
movement: {wall_jump: {height: 3}, dash: {distance: 4}}   # it works out where to use them
states:
  chase: {go: {scram: health < 50%}}
  scram: {do: flee, cue: fear}
look: {sprite: ninja}
