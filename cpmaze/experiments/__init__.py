"""Comparisons and experiments: plans, trials, statistics and reports."""
