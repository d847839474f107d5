import sys

from foia.cli import main

sys.exit(main())
