"""What a designer can say about a character, and which of it is in force."""
