"""A search of every spot, in every state of the level that the body can bring about."""
