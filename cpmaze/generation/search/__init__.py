"""The parts of the search that need no solver: windows, the score, and the draft."""
