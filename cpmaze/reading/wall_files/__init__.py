"""The ways in which people save a wall maze, one module for each. `reader` is the way in."""
