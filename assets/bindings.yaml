# The keys and gamepad buttons of each action. Hints on screen name the first.
# To change some, put just those in a bindings.yaml of your own; the help screen says where.
everywhere:
  back: [Esc, Pad Start]
  help: [F1, H]
  fullscreen: F11
  mute: M
  quieter: "-"
  louder: "="
  overlay: [Tab, Pad Back]
  layer_1: 1
  layer_2: 2
  layer_3: 3
  layer_4: 4
  layer_5: 5
  layer_6: 6
  layer_7: 7
  layer_8: 8
game:
  left: [Left, A, Pad Left]
  right: [Right, D, Pad Right]
  jump: [Space, Up, W, Z, Pad A]
  attack: [X, J, Pad X, Pad B]
  down: [Down, S, Pad Down]
  walk: [Shift, Pad LB]
  freeze: P
  step: .
  slow: ","
  next_actor: N
  record: F5
  clip: F6
  tuning: T
  save_tuning: F9
  revert_tuning: F10
  spawn: E
  next_archetype: Q
  teleport: G
  invulnerable: I
  unseen: U
  take_over: Y
viewer:
  play_pause: [Space, Pad A]
  step_back: [Left, ",", Pad Left]
  step_forward: [Right, ., Pad Right]
  slower: [Down, Pad Down]
  faster: [Up, Pad Up]
  previous_event: ["[", Pad LB]
  next_event: ["]", Pad RB]
  to_start: Home
  to_end: End
  follow: F
  fit: Z
  select_next: [N, Pad Y]
  ghosts: G
  play_on: Enter
menu:
  move_up: [Up, W, Pad Up]
  move_down: [Down, S, Pad Down]
  move_left: [Left, A, Pad Left]
  move_right: [Right, D, Pad Right]
  choose: [Enter, Space, Pad A]
  cancel: [Backspace, Pad B]
