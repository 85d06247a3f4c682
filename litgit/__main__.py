import sys

from litgit.cli import main

sys.exit(main())
