# yaml-language-server: $schema=../assets/schemas/archetype.json
# What a summoner calls up: frail, quick to act, and one stomp is enough.
extends: flier
health: 1
body: {width: 0.6, height: 0.7}
movement: {run_speed: 3.5}
vision: {calm: {radius: 12, angle: 360}, memory: 8}
behaviour: {alert_time: 0.4, corpse_time: 0.5}
defence: {stomp: 1}
look: {sprite: ghost}
