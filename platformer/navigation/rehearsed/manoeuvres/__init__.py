"""The ways of getting about that are worth guessing. A new move needs one only to be quick."""
