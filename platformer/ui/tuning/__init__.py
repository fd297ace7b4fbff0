"""Tools that change a run: the tuning panel, rewinding, the sandbox keys and live reload."""
