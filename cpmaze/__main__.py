"""Run the command as `python -m cpmaze`."""

import sys

from cpmaze.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
