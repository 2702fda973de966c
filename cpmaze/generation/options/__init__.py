"""The options of a build, each declared once: for the puzzle, the route and the search."""
