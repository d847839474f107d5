#!/usr/bin/env python
"""The same commands as `foia`, for use from a checkout."""

import sys

from foia.cli import main

if __name__ == "__main__":
    sys.exit(main())
