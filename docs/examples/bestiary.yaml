# The cookbook's picture:
#   platformer simulate bestiary.yaml --ticks 50 --record b.rec
#   platformer export b.rec bestiary.png --from 50 --fit --no-overlay --no-hud --size 1280x540
grid: |
  ..........................
  ##########................
  ....b.....................
  ..........................
  .w.t.h..c..k.r..l..u..z...
  ##########################
  ..........................
  ..........................
  ..........................
  ..g..s..n..m....X.....d.P.
  ##########################
legend:
  w: {enemy: walker, set: &still {team: enemies, vision: {calm: {radius: 0}}, start: pose, states: {pose: {}}}}
  t: {enemy: turner, set: *still}
  h: {enemy: hopper, set: *still}
  c: {enemy: charger, set: *still}
  k: {enemy: knight, set: *still}
  r: {enemy: coward, set: *still}
  l: {enemy: lobber, set: *still}
  u: {enemy: turret, set: *still}
  z: {enemy: summoner, set: *still}
  g: {enemy: guard, set: *still}
  s: {enemy: soldier, set: *still}
  n: {enemy: ninja, set: *still}
  m: {enemy: climber, set: *still}
  X: {enemy: boss, set: *still}
  d: {enemy: companion, set: *still}
  b: {enemy: bat}
