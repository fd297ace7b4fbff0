# The levels of the game in order, by their names in levels/.
campaign:
  - meadow
# Listed after the campaign, and not part of it.
extras: []
