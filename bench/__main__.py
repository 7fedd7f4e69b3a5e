"""python -m bench [NAME ...]: runs `measure(browser, site_url)` of the modules in this folder."""

import argparse
import importlib
import pkgutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from sitebuild import chromium, site
from sitebuild.preview import Preview


def main() -> None:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    modules = {
        name: importlib.import_module(f"bench.{name}") for _, name, _ in found if name != "__main__"
    }
    benchmarks = [name for name, module in modules.items() if hasattr(module, "measure")]
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(benchmarks))
    names = parser.parse_args().names or benchmarks
    if unknown := [name for name in names if name not in benchmarks]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(benchmarks)}")

    with sync_playwright() as playwright, Preview(site.built_or_fresh()) as server:
        browser = playwright.chromium.launch(**chromium.launch_options())
        print(f"Chromium {browser.version}")
        for name in names:
            print(f"\n{name}", flush=True)
            modules[name].measure(browser, server.url)


if __name__ == "__main__":
    main()
