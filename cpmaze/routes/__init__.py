"""Make a route that is possible for the puzzle: a winding one, a shape, a word or a picture."""
