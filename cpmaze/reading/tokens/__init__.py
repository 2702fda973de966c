"""Split a file into comments, settings, literals and cells, once, for every reader.

A line is read, or passed over and put in the `Account`, or refused by its number.
"""
