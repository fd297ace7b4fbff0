"""Finding the moment to set off, where a moving platform is in the way or is the way."""
