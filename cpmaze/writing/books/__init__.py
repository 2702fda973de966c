"""Finished mazes on the pages of a PDF."""
