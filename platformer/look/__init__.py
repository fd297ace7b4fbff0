"""Skins, themes and key bindings as plain settings, with no drawing."""
