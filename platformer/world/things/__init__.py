"""Everything in a level that is neither terrain nor a character."""
