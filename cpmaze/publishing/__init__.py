"""Series of mazes, class lists, and the plans of books."""
