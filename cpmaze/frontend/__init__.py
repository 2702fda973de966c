"""`build` and its kin. They read the files that options name, so that generation reads none."""
