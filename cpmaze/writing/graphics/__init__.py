"""A scene of shapes, and how it becomes SVG, PDF or PNG. Nothing here knows of mazes."""
