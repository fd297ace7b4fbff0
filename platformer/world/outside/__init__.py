"""A player whom something outside the simulation moves."""
