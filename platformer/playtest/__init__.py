"""Bots that play a level in the player's body, and what their runs add up to."""
