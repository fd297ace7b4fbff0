"""What stands still behind the action: the sky, the ground, and a map's own pictures."""
