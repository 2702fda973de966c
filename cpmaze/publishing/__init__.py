"""New mazes for books: series, class sets and plans."""
