"""The CP-SAT models and the search over windows. Only this package imports OR-Tools."""
