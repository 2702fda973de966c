"""Other people's colour mazes. `grid` is the way in."""
