"""Time and bytes to a playable table, beside the last release and PyScript's stock page."""

import gzip
import json
import statistics
import tempfile
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, BrowserContext

from bench import last_release
from sitebuild import chromium, site
from sitebuild.page import SINGLE_FILE
from sitebuild.preview import Preview
from sitebuild.project import NODE_MODULES, Files, read_tree

RUNS = 9
FEWER_RUNS = 3
SETTLE_MS = 1000
HOSTS_GZIP_LEVEL = 6
OFFLINE_READY = "body[data-offline=ready]"
SLOW_LINE = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": 10e6 / 8,
}

# The page times itself: polling from outside would compete with it for the processor.
STOPWATCH = """
new MutationObserver((_, observer) => {
  if (document.body.dataset.state !== "betting") return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => console.info("playable", performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
STOCK_PAGE = f"""<!doctype html>
<link rel="stylesheet" href="assets/core.css"><script type="module" src="assets/core.js"></script>
<body><script type="py" config='{json.dumps({"interpreter": "./assets/pyodide.mjs"})}'>
import js; js.document.body.dataset.state = "betting"
</script>"""


def measure(browser: Browser, _site_url: str) -> None:
    """Serves the three pages itself, since it needs compression and a count of what was sent."""
    with (
        _serve(site.built_or_fresh()) as ours,
        _serve(last_release.site()) as last,
        _serve(_stock()) as stock,
    ):
        servers = (ours, last, stock)

        def time(label: str, runs: int, start: Callable[[Preview], float]) -> None:
            turns = [[start(server) for server in servers] for _ in range(runs)]
            _row(label, "s", [statistics.median(times) for times in zip(*turns, strict=True)])

        def weigh(label: str, sent: list[set[str]], size: Callable[[Preview, str], int]) -> None:
            files = zip(servers, sent, strict=True)
            _row(label, "MB", [sum(size(s, name) for name in names) / 1e6 for s, names in files])

        print(f"  {'':34}{'Pan Nine':>10}{'last release':>14}{'ratio':>7}{'stock':>10}{'ratio':>7}")
        time("Cold start", RUNS, partial(_visit, browser))
        time("Warm start", FEWER_RUNS, partial(_return_visit, browser))
        time("Cold start, 10 Mbit/s", FEWER_RUNS, partial(_visit, browser, slow=True))

        first = [_files_sent(browser, server) for server in servers]
        weigh("Before the first deal, brotli 11", first, _brotli_size)
        weigh(f"Before the first deal, gzip {HOSTS_GZIP_LEVEL}", first, _gzip_size)
        # Vietnamese has fonts of its own, and so is the heaviest.
        heaviest = [_files_sent(browser, server, "#lang=vi") for server in (ours, last)]
        weigh("In Vietnamese, brotli 11", [*heaviest, first[-1]], _brotli_size)
        whole = [_files_sent(browser, server, offline=True) for server in (ours, last)]
        weigh("With the offline copy, brotli 11", [*whole, first[-1]], _brotli_size)


def _serve(files: Files) -> Preview:
    hosted = {name: data for name, data in files.items() if name != SINGLE_FILE}
    return Preview(hosted, compress=True)


def stock_start(browser: Browser) -> float:
    """The stock page's cold start in seconds, as a baseline for other benchmarks."""
    with Preview(_stock(), compress=True) as stock:
        return statistics.median(_visit(browser, stock) for _ in range(FEWER_RUNS))


def _stock() -> Files:
    pyscript = read_tree(NODE_MODULES / "@pyscript" / "core" / "dist")
    files = pyscript | read_tree(NODE_MODULES / "pyodide")
    assets = {f"assets/{name}": data for name, data in files.items() if not name.endswith(".map")}
    return {"index.html": STOCK_PAGE.encode(), **assets}


def _context(browser: Browser, *, offline: bool = False) -> BrowserContext:
    # The stock page cannot start under our Content-Security-Policy.
    context = browser.new_context(bypass_csp=True, service_workers="allow" if offline else "block")
    context.add_init_script(STOPWATCH)
    return context


def _visit(browser: Browser, server: Preview, *, slow: bool = False) -> float:
    with _context(browser) as context:
        return _seconds_to_play(context, server.url, slow=slow)


def _return_visit(browser: Browser, server: Preview) -> float:
    """A real profile, since a throwaway context keeps no file as large as the runtime."""
    launch = browser.browser_type.launch_persistent_context
    with (
        tempfile.TemporaryDirectory() as profile,
        launch(profile, bypass_csp=True, **chromium.launch_options()) as context,
    ):
        context.add_init_script(STOPWATCH)
        _seconds_to_play(context, server.url)
        if "sw.js" in server.files:
            context.pages[-1].wait_for_selector(OFFLINE_READY)
        context.pages[-1].close()
        return _seconds_to_play(context, server.url)


def _seconds_to_play(context: BrowserContext, url: str, *, slow: bool = False) -> float:
    page = context.new_page()
    if slow:
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_LINE)
    page.wait_for_timeout(SETTLE_MS)
    with page.expect_console_message(lambda message: message.text.startswith("playable")) as heard:
        page.goto(url, wait_until="commit")
    return float(heard.value.text.split()[1]) / 1000


def _files_sent(
    browser: Browser, server: Preview, fragment: str = "", *, offline: bool = False
) -> set[str]:
    """Each counts once: unlike a real profile, a test context has no disk cache for the wasm."""
    server.sent.clear()
    with _context(browser, offline=offline) as context:
        _seconds_to_play(context, server.url + fragment)
        if offline:
            context.pages[0].wait_for_selector(OFFLINE_READY)
    return set(server.sent)


def _brotli_size(server: Preview, name: str) -> int:
    return len(server.compressed.get(name, server.files[name]))


def _gzip_size(server: Preview, name: str) -> int:
    data = server.files[name]
    return len(gzip.compress(data, HOSTS_GZIP_LEVEL) if name in server.compressed else data)


def _row(label: str, unit: str, figures: list[float]) -> None:
    ours, last, stock = figures
    cells = [f"{figure:.2f} {unit}" for figure in figures]
    against_last = f"{cells[1]:>14}{ours / last:7.2f}"
    against_stock = f"{cells[2]:>10}{ours / stock:7.2f}"
    print(f"  {label:34}{cells[0]:>10}{against_last}{against_stock}", flush=True)
