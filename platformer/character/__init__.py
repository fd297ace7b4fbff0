"""Buttons, the controller, attacks and damage. Knows nothing of players or enemies."""
