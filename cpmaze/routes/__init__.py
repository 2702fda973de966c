"""Route makers: winding routes, shapes, words and pictures."""
