"""What the fork server loads once, so that no worker has to."""

import cpmaze.generation.builder
import cpmaze.generation.mending
import cpmaze.rendering.pdf
import cpmaze.studio.jobs  # noqa: F401
from cpmaze.generation.methods import METHODS

METHODS["cpsat"].load()
