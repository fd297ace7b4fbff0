"""Blows and shots, and the harm that they do."""
