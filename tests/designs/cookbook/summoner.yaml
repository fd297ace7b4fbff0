# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A summoner keeps three minions alive, and they attack
level:
  grid: |
    P.......s.....
    ##############
  legend: {s: {enemy: summoner, facing: left}}
set: ["player:health=99", "player:defence.anchored=true"]
seconds: 13.3
expect:
  - eventually: [alive(minion) == 2, alive(minion) == 3]
  - never: alive(minion) > 3
  - eventually: minion#1.attacking
  - finally: health < 99
