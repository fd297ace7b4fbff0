"""A game's skins, themes and sounds, and the pictures and sound files that they name."""
