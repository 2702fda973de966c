"""The true score of a colouring, in plain Python, and the maze that the solver works on."""
