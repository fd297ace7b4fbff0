"""Pictures and films of recordings and levels, drawn off screen."""
