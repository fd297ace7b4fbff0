"""Everything in a level that is neither fixed terrain nor a character."""
