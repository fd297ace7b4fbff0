# Alone, it runs for the rest of its pack. Together they attack, and each bite feeds the biter.
extends: grunt
health: 4
vision: {always_aware: true}
start: regroup
on: {spawned: {damage: 2}, struck: {heal: damage}}
states:
  regroup: {do: {go_to: wolf}, go: {chase: near(allies, 3)}}
