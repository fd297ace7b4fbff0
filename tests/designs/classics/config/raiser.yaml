# Raises the dead round it, and sets them on the player.
start: watch
states:
  watch: {go: {raise: near(corpses, 5)}}
  raise:
    do:
      - {wait: 0.5}
      - {spawn: minion, to: {corpses: 5}, group: risen}
      - {remove: true, to: {corpses: 5}}
      - {hunt: player, to: risen}
    go: {watch: done}
