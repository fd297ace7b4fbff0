"""The viewer of recordings, and the keys that record in the game."""
