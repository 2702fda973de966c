"""One scene drawn to SVG, PDF and PNG; the terminal view; the web pages."""
