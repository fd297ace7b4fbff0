"""A level's terrain: how it is built, and how it changes during play."""
