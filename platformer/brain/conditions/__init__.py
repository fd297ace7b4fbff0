"""The conditions of exits and phases. They are parsed, and never executed."""
