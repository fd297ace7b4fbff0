"""What the player can change in a level: its doors, keys, variables and guards."""
