"""The CP-SAT models and the search over windows. Only this package imports OR-Tools."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module


def load_solver() -> None:
    """Import OR-Tools in a thread. In the main one, Ctrl-C could hit an extension module as it
    loads, and come out as an ImportError."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(import_module, "ortools.sat.python.cp_model").result()
