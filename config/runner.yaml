# yaml-language-server: $schema=../assets/schemas/archetype.json
# The enemy of the trial courses: the default body, which always knows where the player is.
health: 1
vision: {always_aware: true}
behaviour: {alert_time: 0}
navigation: {kind: planner}
attack: {windup: 0.1}
look: {sprite: robot, tint: "#ffd27a"}
