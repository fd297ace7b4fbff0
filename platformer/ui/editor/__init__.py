"""The level editor's screen, and the tool that leads to it from the game."""
