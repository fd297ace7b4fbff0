"""Gap, wall, ledge, vision and feeler sensors. They report, and never decide."""
