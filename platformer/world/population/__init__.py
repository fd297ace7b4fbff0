"""Who is in the world: how actors are made, sleep, hear each other and start again."""
