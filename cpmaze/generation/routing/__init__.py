"""Make a route that is possible for the puzzle."""
