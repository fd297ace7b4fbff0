# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Strike its shield, and it strikes back at once. Wait for its own slow swing instead.
extends: knight
attacks:
  swing: {}
  riposte: {weight: 0, windup: 0.12, lunge: 8, cooldown: 0, knockback: 14}
on:
  parried: {go: counter}
states:
  counter: {do: {attack: riposte}, cue: anger, go: {chase: done}}
look: {tint: "#ffd080"}
