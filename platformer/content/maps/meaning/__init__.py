"""Step 2: decides what each feature of the document is for."""
