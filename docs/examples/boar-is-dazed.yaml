# yaml-language-server: $schema=../../assets/schemas/test.json
name: A boar that is dodged hits the wall
level: paddock
inputs: "66 -, 24 J"
seconds: 4
seeds: 5
expect:
  - eventually: boar.state == dazed
  - never: player.health < 5
  - finally: alive(boar) == 1
