"""How a character fights and patrols. These remember things from one action to the next."""
