# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Put it on top of a pipe. It comes out to bite, but not while you stand close by.
health: 1
body: {width: 0.8, height: 1.4}
vision: {always_aware: true}
attack: {kind: none}
defence: {ignored: true, anchored: true}
start: hide
states:
  hide: {do: wait, set: {look: {hidden: true}}, go: {rise: time > 1.5 and not abs(dx) < 2.5}}
  rise: {do: {wait: 0.3}, go: {bite: done}}
  bite:
    do: {wait: 1.5}
    set: {attack: {kind: contact}, defence: {ignored: false}}
    go: {sink: done}
  sink: {do: {wait: 0.3}, go: {hide: done}}
look: {sprite: plant}
