# The sound of each event. `player` sounds take the place of `anyone` sounds for the player.
anyone:
  jumped: {file: ":resources:sounds/jump3.wav", volume: 0.2, pitch: 0.8}
  landed: {file: ":resources:sounds/rockHit2.wav", volume: 0.08}
  windup: {file: ":resources:sounds/upgrade5.wav", volume: 0.25, pitch: 0.7}
  swung: {file: ":resources:sounds/hit3.wav", volume: 0.3, pitch: 1.3}
  fired: {file: ":resources:sounds/laser2.wav", volume: 0.3}
  blocked: {file: ":resources:sounds/hit4.wav", volume: 0.15}
  hit: {file: ":resources:sounds/hit1.wav", volume: 0.6}
  died: {file: ":resources:sounds/explosion2.wav", volume: 0.45}
  alerted: {file: ":resources:sounds/error4.wav", volume: 0.4, pitch: 1.4}
  lost: {file: ":resources:sounds/lose1.wav", volume: 0.2}
  coin: {file: ":resources:sounds/coin1.wav", volume: 0.45}
  checkpoint: {file: ":resources:sounds/upgrade1.wav", volume: 0.55}
  opened: {file: ":resources:sounds/secret2.wav", volume: 0.6}
  won: {file: ":resources:sounds/secret4.wav", volume: 0.7}
  menu_move: {file: ":resources:sounds/hit5.wav", volume: 0.15, pitch: 1.6}
  menu_choose: {file: ":resources:sounds/coin4.wav", volume: 0.3}
player:
  jumped: {file: ":resources:sounds/jump1.wav", volume: 0.35}
  landed: {file: ":resources:sounds/rockHit2.wav", volume: 0.14}
  windup: {file: ":resources:sounds/upgrade5.wav", volume: 0}
  hit: {file: ":resources:sounds/hurt3.wav", volume: 0.7}
  died: {file: ":resources:sounds/gameover3.wav", volume: 0.6}
  respawned: {file: ":resources:sounds/phaseJump1.wav", volume: 0.35}
