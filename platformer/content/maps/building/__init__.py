"""Step 4: builds the level from a settled reading."""
