"""pannine serve: serves the site from this computer."""

from __future__ import annotations

import argparse
import contextlib
import errno
import os
import socketserver
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import unquote

from pannine.cli.export import find_site, listed_files
from pannine.rules.errors import InputError

LOOPBACK = "127.0.0.1"
# A browser keeps its saved game by port, so the usual one is fixed.
USUAL_PORT = 8009
SPARE_PORTS = 20
HIGHEST_PORT = 65535

# Not `mimetypes`: on Windows that reads the registry, which may call JavaScript plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def add_parser(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("serve", help="play in a browser, served from this computer")
    parser.add_argument(
        "--port", type=int, metavar="N", help=f"default: {USUAL_PORT}, or the next that is free"
    )
    parser.add_argument(
        "--host", default=LOOPBACK, metavar="ADDRESS", help="default: this computer only"
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    with listen(find_site(), args.host, args.port) as server:
        port = server.server_address[1]
        address = f"http://{args.host}:{port}/"
        print(f"Pan Nine is at {address} (Ctrl+C stops it)", flush=True)
        if args.port is None and port != USUAL_PORT:
            print(f"Port {USUAL_PORT} is busy. Each port has a saved game of its own.", flush=True)
        if not args.no_open and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def listen(site: Path, host: str, port: int | None) -> SiteServer:
    """A port that was asked for must be free; otherwise the search starts at the usual one."""
    if port is not None and not 0 <= port <= HIGHEST_PORT:
        raise InputError(f"The port must be from 0 to {HIGHEST_PORT}, not {port}.")
    ports = range(USUAL_PORT, USUAL_PORT + SPARE_PORTS) if port is None else [port]
    for candidate in ports:
        try:
            return SiteServer(site, (host, candidate))
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = getattr(error, "strerror", error)
                raise InputError(f"Cannot listen on {host}:{candidate}: {cause}.") from error
    raise InputError(f"Port {ports[0]} is busy. Choose another with --port.")


class SiteServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, site: Path, address: tuple[str, int]) -> None:
        self.site = site
        super().__init__(address, _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def log_message(self, *_: object) -> None:
        """Log nothing, so that the terminal keeps only the site's address."""

    def _send_headers(self) -> bytes:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        if name not in listed_files(self.server.site):
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        path = self.server.site / name
        body = path.read_bytes()
        caching = "max-age=31536000, immutable" if name.startswith("assets/") else "no-cache"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", MEDIA_TYPES.get(path.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", caching)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        return body


def _has_desktop() -> bool:
    """Whether there is a desktop. Without one, `webbrowser` would open a text browser."""
    return sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
