"""Finds the mistakes in files, and warns of what is valid but unlikely to be meant."""
