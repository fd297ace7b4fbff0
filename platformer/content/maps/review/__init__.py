"""Step 3: checks a reading by the terrain that it gives, and tells the user what is doubtful."""
