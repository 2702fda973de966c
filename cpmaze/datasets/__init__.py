"""Data sets: how one is specified, what its lines hold, and how replies to it are scored."""
