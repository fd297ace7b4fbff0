"""The title, level list, pause menu, results and help."""
