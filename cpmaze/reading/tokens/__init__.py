"""Split a file into comments, statements, literals and cells, once, for every reader.

A line is read, or passed over and put in the `ReadReport`, or refused by its number.
"""
