# yaml-language-server: $schema=../assets/schemas/archetype.json
# Fights for whichever `team` you give it, against every other. It marches on until it meets one.
team: orange
health: 5
movement: {walk_speed: 2.5, run_speed: 5.5}
vision: {calm: {radius: 10, angle: 200}, chase: {angle: 360}}
behaviour: {alert_time: 0.4, shout: 10, max_attackers: 2}
navigation: {kind: planner}
attack: {reach: 1.1, windup: 0.45, recovery: 0.3, cooldown: 1, knockback: 6}
defence: {poise: 1}
start: march
states:
  march: {do: {walk: {at_wall: jump}}, tags: [calm], go: {alert: notices}}
  chase: {go: {march: done}}
look: {sprite: soldier_orange}
