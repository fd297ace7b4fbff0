"""Step 1: a reader for each editor's format fills the neutral document."""
