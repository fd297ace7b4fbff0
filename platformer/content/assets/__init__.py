"""A game's skins, themes and sounds, and the pictures and WAV files that they name."""
