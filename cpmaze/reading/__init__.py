"""Files in: routes, mazes, boards and class lists, as people save them."""
