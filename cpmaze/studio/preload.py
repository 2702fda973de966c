"""What the fork server loads once, so that no worker has to."""

import cpmaze.generation.builder
import cpmaze.generation.mending
import cpmaze.generation.search.method
import cpmaze.generation.search.whole
import cpmaze.generation.search.windows
import cpmaze.rendering.pdf
import cpmaze.studio.jobs  # noqa: F401
