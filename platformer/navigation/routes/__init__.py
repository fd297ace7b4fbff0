"""The graph of links that enemies share, and the searches for routes and errands over it."""
