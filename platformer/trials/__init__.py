"""Many runs with no display, and their report."""
