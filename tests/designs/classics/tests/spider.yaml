# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: A spider's poison outlasts its bite
level:
  grid: |
    ........
    ..Ps....
    ########
  legend: {s: {enemy: spider, facing: left}}
seconds: 7
expect:
  - eventually: [health == 4 and movement.run_speed == 2, health == 3, health == 2]
  - finally: health == 2 and movement.run_speed > 2
