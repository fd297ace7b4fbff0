# The items that every game has. A game.yaml or a level can change them, or add others.
items:
  coin: {}
  key: {}
  heart: {if: health < 100%, take: {heal: 1}, hud: false}
