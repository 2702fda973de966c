"""Frozen values: cells, colours, routes, mazes, and the move rule."""
