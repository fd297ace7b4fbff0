"""States, actions and conditions: what a character wants. It never decides how to get there."""
