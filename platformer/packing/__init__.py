"""Makes a program of a game, for machines that have no Python."""
