"""Solver-free judgement of mazes: the DFS enumerator, verdicts and measures."""
