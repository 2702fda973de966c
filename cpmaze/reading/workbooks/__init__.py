"""Excel workbooks. `reader` is the way in."""
