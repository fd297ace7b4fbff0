"""What a character can know: who is there, what has happened, and what it has perceived."""
