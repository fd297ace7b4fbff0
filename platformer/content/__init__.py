"""Files into checked values, or into errors with a position."""
