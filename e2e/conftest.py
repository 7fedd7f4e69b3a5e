"""The built site, served under a sub-path with Netlify's headers, and a browser that is watched."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sitebuild import chromium, site
from sitebuild.preview import SUB_PATH, Preview

expect.set_options(timeout=20_000)

ECHO = b"""
def run(message, post, job=run):
    assert message != "raise", "as asked"
    post(message.upper()) if message.isalpha() else job(message, post)
"""


class Problems:
    """Console errors, uncaught exceptions and requests to other origins. Any fails the test."""

    def __init__(self):
        self.seen = []
        self._expected = []
        self._origin = None

    def expect(self, pattern):
        """Tolerates the problems that match a regular expression."""
        self._expected.append(pattern)

    def watch(self, context):
        context.on("console", self._on_console)
        context.on("weberror", lambda event: self.seen.append(f"uncaught: {event.error}"))
        context.on("request", self._on_request)
        return context

    def unexpected(self):
        return [
            problem
            for problem in self.seen
            if not any(re.search(pattern, problem) for pattern in self._expected)
        ]

    def _on_console(self, message):
        if message.type == "error":
            self.seen.append(f"console: {message.text} ({message.location.get('url', '')[:200]})")

    def _on_request(self, request):
        url = urlsplit(request.url)
        if url.scheme in {"data", "blob", "file"}:
            return
        self._origin = self._origin or url.netloc
        if url.netloc != self._origin or not url.path.startswith(SUB_PATH):
            self.seen.append(f"request outside the site: {request.url}")


@pytest.fixture(scope="session")
def site_files():
    """The site by file name: the folder in PANNINE_SITE, or else a fresh build."""
    return site.built_or_fresh()


@pytest.fixture(scope="session")
def site_url(site_files):
    with Preview(site_files) as server:
        yield server.url


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, **chromium.launch_options()}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    return {**browser_context_args, "service_workers": "block"}


@pytest.fixture
def problems():
    found = Problems()
    yield found
    assert found.unexpected() == []


@pytest.fixture
def new_context(browser, browser_context_args, problems, request):
    """Makes a watched context, with any of Playwright's options. `context` and `page` use it."""
    marker = request.node.get_closest_marker("browser_context_args")
    defaults = browser_context_args | (marker.kwargs if marker else {})
    contexts = []

    def create(**options):
        contexts.append(problems.watch(browser.new_context(**defaults | options)))
        return contexts[-1]

    yield create
    for context in contexts:
        context.close()


@pytest.fixture
def server(site_files):
    """A server of the test's own, free to be broken, changed or stopped."""
    with Preview(site_files) as running:
        yield running


@pytest.fixture(scope="session")
def next_version():
    """Another build: its page says so, and its worker echoes a word or fails on "raise"."""
    sources = site.Sources.from_checkout()
    jobs = "pannine/web/worker/jobs.py"
    return site.build(
        replace(
            sources,
            page=sources.page.replace("<html", '<html data-version="next"'),
            python=sources.python | {jobs: sources.python[jobs] + ECHO},
        )
    )
