# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A thief takes three coins and runs, and drops them when it is hit
level:
  grid: |
    ###############
    #.............#
    #Poooo.......t#
    ###############
  legend: {t: {enemy: thief, id: thief}}
inputs: 36 R, 120 -, 50 R, 10 A, 20 -, 40 R, 40 L, 40 R
expect:
  - eventually: [has(coin) == 1 and thief.has(coin) == 3, thief.x > 12, thief.has(coin) == 0, has(coin) == 4]
  - always: health == 5
