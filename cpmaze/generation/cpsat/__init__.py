"""The CP-SAT model. Only this package imports OR-Tools; models/README.md is its guide.

Read `window`, `model`, `colors`, `blocking`, `cuts`, `decoys` and `objective`, in that order.
"""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

# In the main thread, Ctrl-C could hit an extension module as it loads, and come out as an
# ImportError.
with ThreadPoolExecutor(1) as _pool:
    _pool.submit(import_module, "ortools.sat.python.cp_model").result()
