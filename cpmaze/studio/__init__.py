"""A local web page over the public API. It holds no rules of its own."""
