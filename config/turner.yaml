# yaml-language-server: $schema=../assets/schemas/archetype.json
# A walker that turns round at ledges.
extends: walker
states:
  plod: {do: {walk: {at_gap: turn}}}
look: {sprite: ladybug}
