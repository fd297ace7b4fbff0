"""YAML text into a tree that knows where each value was typed, and a tree into settings."""
