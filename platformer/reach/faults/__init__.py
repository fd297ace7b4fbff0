"""What a search shows to be wrong with a level, and why."""
