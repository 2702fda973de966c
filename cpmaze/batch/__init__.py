"""Many builds: worker pools, and the journal that lets a run resume."""
