"""A level and its actors, the tick, its events, and the read-only frame."""
