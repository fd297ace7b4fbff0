"""Write, read, verify, compare and explain recordings."""
