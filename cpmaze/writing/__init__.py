"""Files out: text, pictures, maps, books and web pages; and the view in a terminal."""
