"""Many builds: worker pools, the journal that lets a run resume, and ranges of options."""
