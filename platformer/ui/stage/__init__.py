"""The level and its characters as the player sees and hears them."""
