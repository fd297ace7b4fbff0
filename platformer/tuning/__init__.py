"""The loop of changing a setting and seeing what it does, with no drawing."""
