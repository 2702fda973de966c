"""Reproduce the tables of docs/performance.md.

    python benchmarks/run.py [SECTION...]

It needs a C compiler, and an otherwise idle Unix machine.
"""

from __future__ import annotations

import sys

from checking import checking
from constraints import fixes, sides
from disguise import fillers
from geometries import geometries, usual_colors
from made import made
from own_constraints import own
from race import batches, first_build, other_routes, race, scale
from search import ablation, counts, curing, exact, levels, options
from tables import command
from walls import walls

import cpmaze

# A child's peak memory starts from its parent's, so those that measure it come first.
TIMED_COMMANDS = (
    walls,
    checking,
    scale,
    geometries,
    race,
    made,
    other_routes,
    batches,
    first_build,
    fixes,
)
SECTIONS = {
    s.__name__: s
    for s in (
        *TIMED_COMMANDS,
        ablation,
        exact,
        sides,
        own,
        curing,
        levels,
        options,
        usual_colors,
        counts,
        fillers,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"unknown section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
    command("build", "--method=anneal")  # the first annealing of an installation compiles
    for name in sys.argv[1:] or SECTIONS:
        if SECTIONS[name] not in TIMED_COMMANDS:
            cpmaze.build(size=7, hint="anneal")  # and that of a process loads
        SECTIONS[name]()
