"""Turning a route into each tick's buttons, for `careful` and `planner`."""
