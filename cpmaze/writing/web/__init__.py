"""Self-contained web pages. Their scripts and styles are in `assets`."""
