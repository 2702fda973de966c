"""What the fork server loads once, so that no worker has to."""

from importlib import import_module

for name in ("studio.jobs", "generation.stages.fixing", "writing.saving"):
    import_module(f"cpmaze.{name}")
