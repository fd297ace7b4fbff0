"""Designers' tests: reading them, running them, and making one from a run."""
