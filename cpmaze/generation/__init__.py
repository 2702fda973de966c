"""Colour a grid so that a route is its only solution."""
