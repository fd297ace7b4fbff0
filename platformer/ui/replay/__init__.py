"""The viewer of recordings."""
