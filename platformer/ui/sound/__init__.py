"""What the player hears: which sound each event has, and the mixer that plays them."""
