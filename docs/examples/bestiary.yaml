# The scene of the cookbook's picture.
grid: |
  ..........................
  ##########................
  ....b.........y...........
  ..........................
  .w.t.h.T.c..k.B.l..u.M..Q.
  ##########################
  ..........................
  ..........................
  ..........................
  .g.s.n..z...X....Y....d.P.
  ##########################
legend:
  w: {enemy: walker, set: &still {team: enemies, vision: {calm: {radius: 0}}, start: pose, states: {pose: {}}}}
  t: {enemy: turner, set: *still}
  h: {enemy: hopper, set: *still}
  c: {enemy: charger, set: *still}
  k: {enemy: knight, set: *still}
  l: {enemy: lobber, set: *still}
  u: {enemy: turret, set: *still}
  z: {enemy: summoner, set: *still}
  g: {enemy: guard, set: *still}
  s: {enemy: soldier, set: *still}
  n: {enemy: ninja, set: *still}
  X: {enemy: boss, set: *still}
  d: {enemy: companion, set: *still}
  b: {enemy: bat}
  T: {enemy: turtle, set: *still}
  B: {enemy: bomber, set: *still}
  M: {enemy: mage, set: *still}
  Y: {enemy: giant, set: *still}
  Q: {enemy: crusher, set: *still}
  y: {enemy: spook, set: *still}
