# yaml-language-server: $schema=schemas/sounds.json
archetypes:
  goblin:                             # by the name of an event, a state or an attack
    jeer: {file: jeer.wav, volume: 0.4}
# anyone: {coin: ding.wav}
# music: {title: theme.wav, burrow: drips.wav}
