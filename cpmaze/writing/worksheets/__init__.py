"""A maze as a scene: its cells, solution, legend and instruction."""
