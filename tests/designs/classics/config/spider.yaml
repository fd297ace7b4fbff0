# Its bite goes on hurting, and slows.
extends: grunt
vision: {always_aware: true}
attack:
  cooldown: 20
  on:
    struck:
      - {damage: 1, to: other, after: 1.5, repeat: 2}
      - {apply: {movement: {run_speed: 2}, look: {tint: "#80ff80"}}, for: 3, to: other}
