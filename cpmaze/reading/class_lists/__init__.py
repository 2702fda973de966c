"""Class lists, as schools export them or teachers type them. `reader` is the way in."""
