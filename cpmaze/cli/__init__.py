"""The `cpmaze` command: the only code that prints."""
