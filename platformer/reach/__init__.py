"""Where a body can get to in a level, and the faults that follow. Start at `audit.py`."""
