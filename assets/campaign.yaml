# The levels of the game in order, by their names in levels/.
campaign:
  - meadow
  - watch
  - gulch
  - tower
  - ferries
  - hive
  - hunted
  - arena
  - lair
# Listed after the campaign, and not part of it.
extras:
  - playground
