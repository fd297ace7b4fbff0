"""The state machine: what an enemy wants. It never decides how to get there."""
