"""Rays, sight and hearing. Sensors report, and never decide."""
