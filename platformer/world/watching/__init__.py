"""What those who only watch a world read from it."""
