# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: Wolves gather before they attack
level:
  grid: |
    ......................
    P..w..............w...
    ######################
  legend: {w: {enemy: wolf}}
seconds: 6
expect:
  - eventually: [wolf-1.x > 8, wolf-1.state == chase, health == 4, wolf-1.health == 3]
