"""`python -m pannine`."""

from pannine.cli import main

raise SystemExit(main())
