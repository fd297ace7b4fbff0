"""A platformer whose enemies play by the player's rules."""
