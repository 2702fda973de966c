"""What readers and writers share: the disk, text, pictures, tiles and the maze file."""
