"""Comparisons, experiments and data sets."""
