"""A recorded run played against other settings, for `compare` and ghosts."""
