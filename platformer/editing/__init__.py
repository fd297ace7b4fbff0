"""The level editor, less its window: changes to a level file's text, undo, and saving."""
