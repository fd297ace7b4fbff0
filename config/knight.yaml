# yaml-language-server: $schema=../assets/schemas/archetype.json
# Its shield stops everything from the front. Get behind it, or strike as it recovers from a swing.
health: 9
movement: {walk_speed: 1.5, run_speed: 3.5, jump_height: 1.4, time_to_apex: 0.3}
vision: {chase: {angle: 360}}
behaviour: {reaction_time: 0.5, alert_time: 0.6}     # so it is slow to turn round
attack: {reach: 1.4, damage: 2, windup: 0.55, recovery: 0.6, cooldown: 1.3, interruptible: false}
defence: {block: front, poise: 1}
look: {sprite: knight}
