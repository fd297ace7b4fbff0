# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# A haunted place. While you are in it, heads come from ahead of you without end.
movement: {ghost: true}
vision: {always_aware: true}
attack: {kind: none}
defence: {ignored: true}
start: brood
states:
  brood: {do: wait}
on:
  every 2: {spawn: head, at: {from: target, offset: [12, 0]}, if: distance < 25}
look: {hidden: true}
