# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# A chest, until you touch it or hit it. It shuts again when you get away, and drops coins when it dies.
extends: hopper
health: 5
body: {width: 1.1, height: 1.1}
attack: {damage: 2}
defence: {stomp: 0}
start: lurk
states:
  lurk:
    do: wait
    tags: [calm]
    set: {attack: {kind: none}, defence: {neutral: true}}
    on: {touched: {go: wake, if: other.team == player}, hit: {go: wake}}
  wake: {do: [face, {wait: 0.4}], set: {attack: {kind: none}}, cue: alert, go: {hop: done}}
  sit: {go: {lurk: not knows}}
on:
  died: {spawn: coin, count: 3}
look: {sprite: mimic}
