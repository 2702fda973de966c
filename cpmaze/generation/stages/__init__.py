"""The stages of a search, which `plan.py` names. Each is a generator of steps."""
