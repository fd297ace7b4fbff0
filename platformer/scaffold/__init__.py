"""The small game that `init` writes."""
