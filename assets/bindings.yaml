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
  layer_9: 9
  layer_0: 0
game:
  left: [Left, A, Pad Left]
  right: [Right, D, Pad Right]
  jump: [Space, Up, W, Z, Pad A]
  attack: [X, J, Pad X, Pad B]
  up: [Up, W, Pad Up]    # a key that is also in `jump` climbs at a ladder, and jumps elsewhere
  down: [Down, S, Pad Down]
  dash: [C, K, Pad RB, Pad RT]
  walk: [Shift, Pad LB]
  attack_2: [V, L, Num 2, Pad Y]
  attack_3: [B, Num 3, Pad LT]
  attack_4: Num 4
  attack_5: Num 5
  attack_6: Num 6
  attack_7: Num 7
  attack_8: Num 8
  freeze: P
  step: .
  slow: ","
  next_actor: N
  record: F5
  clip: F6
  tuning: T
  rewind: R
  edit: F2
  save_tuning: F9
  save_all_tuning: F8
  revert_tuning: F10
  keep_test: F7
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
  test_stretch: F7
editor:                  # Ctrl may be held with these, as in Ctrl+Z
  play_here: F2
  play_from_start: Enter
  save_level: S
  undo: Z
  redo: Y
  turn: R
  delete: [Delete, Backspace]
  pick: I
  move_tool: V
  show_all: F
  pan_left: Left
  pan_right: Right
  pan_up: Up
  pan_down: Down
menu:
  move_up: [Up, W, Pad Up]
  move_down: [Down, S, Pad Down]
  move_left: [Left, A, Pad Left]
  move_right: [Right, D, Pad Right]
  choose: [Enter, Space, Pad A]
  cancel: [Backspace, Pad B]
