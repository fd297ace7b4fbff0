# yaml-language-server: $schema=schemas/sounds.json
# The sound of each event. Those in a game's own assets/sounds.yaml come before these.
anyone:
  jumped: {file: ":resources:sounds/jump3.wav", volume: 0.2, pitch: 0.8}
  air_jumped: {file: ":resources:sounds/jump4.wav", volume: 0.22, pitch: 1.2}
  wall_jumped: {file: ":resources:sounds/jump5.wav", volume: 0.22}
  slid: {file: ":resources:sounds/rockHit2.wav", volume: 0.06, pitch: 1.8}
  climbed: {file: ":resources:sounds/hit5.wav", volume: 0.07, pitch: 0.8}
  dashed: {file: ":resources:sounds/laser4.wav", volume: 0.25, pitch: 0.7}
  bounced: {file: ":resources:sounds/jump2.wav", volume: 0.4, pitch: 0.7}
  landed: {file: ":resources:sounds/rockHit2.wav", volume: 0.08}
  windup: {file: ":resources:sounds/upgrade5.wav", volume: 0.25, pitch: 0.7}
  swung: {file: ":resources:sounds/hit3.wav", volume: 0.3, pitch: 1.3}
  fired: {file: ":resources:sounds/laser2.wav", volume: 0.3}
  beamed: {file: ":resources:sounds/laser3.wav", volume: 0.4, pitch: 0.7}
  blasted: {file: ":resources:sounds/explosion1.wav", volume: 0.6, pitch: 0.7}
  deflected: {file: ":resources:sounds/coin5.wav", volume: 0.3, pitch: 2.2}
  blocked: {file: ":resources:sounds/hit4.wav", volume: 0.15}
  hit: {file: ":resources:sounds/hit1.wav", volume: 0.6}
  parried: {file: ":resources:sounds/coin5.wav", volume: 0.4, pitch: 1.7}
  stomped: {file: ":resources:sounds/hit2.wav", volume: 0.5, pitch: 0.8}
  summoned: {file: ":resources:sounds/upgrade3.wav", volume: 0.35, pitch: 0.6}
  spawned: {file: ":resources:sounds/jump4.wav", volume: 0.2, pitch: 0.6}
  healed: {file: ":resources:sounds/upgrade4.wav", volume: 0.4, pitch: 1.3}
  teleported: {file: ":resources:sounds/phaseJump1.wav", volume: 0.4, pitch: 1.5}
  died: {file: ":resources:sounds/explosion2.wav", volume: 0.45}
  alerted: {file: ":resources:sounds/error4.wav", volume: 0.4, pitch: 1.4}
  lost: {file: ":resources:sounds/lose1.wav", volume: 0.2}
  heard: {file: ":resources:sounds/error1.wav", volume: 0.15, pitch: 1.6}
  shouted: {file: ":resources:sounds/hurt5.wav", volume: 0.45, pitch: 0.7}
  switched: {file: ":resources:sounds/coin2.wav", volume: 0.45, pitch: 0.6}
  unlocked: {file: ":resources:sounds/upgrade2.wav", volume: 0.35, pitch: 0.5}
  shut: {file: ":resources:sounds/rockHit2.wav", volume: 0.3, pitch: 0.6}
  shook: {file: ":resources:sounds/fall3.wav", volume: 0.2, pitch: 0.6}
  cracked: {file: ":resources:sounds/hit4.wav", volume: 0.4, pitch: 0.7}
  broke: {file: ":resources:sounds/explosion1.wav", volume: 0.35, pitch: 1.2}
  coin: {file: ":resources:sounds/coin1.wav", volume: 0.45}
  took: {file: ":resources:sounds/coin3.wav", volume: 0.5, pitch: 0.8}
  said: {file: ":resources:sounds/hit5.wav", volume: 0.12, pitch: 2.2}
  checkpoint: {file: ":resources:sounds/upgrade1.wav", volume: 0.55}
  opened: {file: ":resources:sounds/secret2.wav", volume: 0.6}
  won: {file: ":resources:sounds/secret4.wav", volume: 0.7}
  # On entering a state with one of these cues:
  anger: {file: ":resources:sounds/hurt4.wav", volume: 0.4, pitch: 0.55}
  dazed: {file: ":resources:sounds/hit2.wav", volume: 0.4, pitch: 0.6}
  fear: {file: ":resources:sounds/hurt1.wav", volume: 0.3, pitch: 1.8}
  # In menus:
  menu_move: {file: ":resources:sounds/hit5.wav", volume: 0.15, pitch: 1.6}
  menu_choose: {file: ":resources:sounds/coin4.wav", volume: 0.3}
player:
  air_jumped: {file: ":resources:sounds/jump1.wav", volume: 0.35, pitch: 1.35}
  wall_jumped: {file: ":resources:sounds/jump1.wav", volume: 0.35, pitch: 1.15}
  jumped: {file: ":resources:sounds/jump1.wav", volume: 0.35}
  landed: {file: ":resources:sounds/rockHit2.wav", volume: 0.14}
  windup: {file: ":resources:sounds/upgrade5.wav", volume: 0}
  hit: {file: ":resources:sounds/hurt3.wav", volume: 0.7}
  died: {file: ":resources:sounds/gameover3.wav", volume: 0.6}
  respawned: {file: ":resources:sounds/phaseJump1.wav", volume: 0.35}
