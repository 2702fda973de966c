"""The compiled core: it scores a maze, and anneals a window. Only this package imports Numba."""
