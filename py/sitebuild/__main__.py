"""python -m sitebuild [--out DIR] [--quick]"""

import argparse
import os
import sys
from pathlib import Path

from sitebuild import site
from sitebuild.project import ROOT, BuildError


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m sitebuild",
        description="Build the static site.",
        epilog="Set URL to the site's public address to give chat apps a preview picture.",
    )
    parser.add_argument("--out", type=Path, default=ROOT / "_site", metavar="DIR")
    parser.add_argument(
        "--quick", action="store_true", help="leave out the single file and the service worker"
    )
    args = parser.parse_args()
    try:
        sources = site.Sources.from_checkout()
        files = site.build(sources, address=os.environ.get("URL", ""), quick=args.quick)
        site.write(files, args.out)
    except (BuildError, OSError) as error:
        sys.exit(f"sitebuild: {error}")
    print(f"Built {len(files)} files in {args.out}")


if __name__ == "__main__":
    main()
