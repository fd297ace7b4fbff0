"""What can stand in for the person at the keys: a bot, a host game or a recording."""
