"""What the enemies sensed and chose, drawn over the stage."""
