"""What a search has found, as shaded floors for a window or a picture."""
