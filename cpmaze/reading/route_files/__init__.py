"""The ways in which people write a route, one module for each. `reader` tries them in turn."""
