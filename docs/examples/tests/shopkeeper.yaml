# yaml-language-server: $schema=../../../assets/schemas/test.json
name: A shopkeeper sells to the player, until he is hit and he and his neighbour turn on them
level:
  grid: |
    ................
    Pooo...s......n.
    ################
  legend:
    s: {enemy: shopkeeper, id: keeper}
    n: {enemy: shopkeeper, id: neighbour}
inputs: 50 R, 120 -, 10 A, 200 -
expect:
  - {always: keeper.state == shop and health == 5, before: 2.8}
  - eventually: [has(coin) == 3, has(coin) == 0 and has(key) == 1, neighbour.state == chase, health < 5]
