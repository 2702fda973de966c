"""Tiled's TMX format, by the rules of its reference. `document` is the way in."""
