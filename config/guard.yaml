# yaml-language-server: $schema=../assets/schemas/archetype.json
# Hears you run, land or strike, comes to look, and calls its friends. Walk to sneak past.
extends: grunt
movement: {walk_speed: 2.5, run_speed: 6.5}
vision: {calm: {radius: 6, angle: 60}}
hearing: {radius: 7}
behaviour: {shout: 12, alert_time: 0.6}
navigation: {kind: careful}
look: {sprite: guard}
