"""Level files: the grid, the things in it and the characters that it places."""
