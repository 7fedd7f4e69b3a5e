"""Serves a folder on loopback as Netlify would, for the browser tests and the benchmarks."""

import contextlib
import fnmatch
import mimetypes
import threading
import tomllib
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any, Self
from urllib.parse import urlsplit

import brotli

from sitebuild.assets import JAVASCRIPT
from sitebuild.cache import cached, digest
from sitebuild.project import ROOT, Files

SUB_PATH = "/games/pan-nine/"
ALREADY_COMPRESSED = (".pack", ".png", ".woff2", ".zip")


def netlify_headers(name: str) -> dict[str, str]:
    """What netlify.toml adds to the response for a file of the site."""
    return {
        header: " ".join(value.split())
        for rule in _netlify_rules()
        if fnmatch.fnmatchcase(f"/{name}", rule["for"])
        for header, value in rule["values"].items()
    }


def brotli_compressed(data: bytes) -> bytes:
    return cached("brotli", {"data": data}, lambda: {"data": brotli.compress(data)})["data"]


class Preview(ThreadingHTTPServer):
    """A server of these files, run as a context manager. Edit `files` to change them."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, files: Files, *, netlify: bool = True, compress: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = dict(files)
        self.netlify = netlify
        self.compressed = {
            name: brotli_compressed(data)
            for name, data in files.items()
            if compress and not name.endswith(ALREADY_COMPRESSED)
        }
        self.media_types = mimetypes.MimeTypes().types_map[True] | {
            ".js": JAVASCRIPT,
            ".mjs": JAVASCRIPT,
        }
        self.sent: list[str] = []
        self.stopped = False
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.stopped = True
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Preview

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        if self.server.stopped:
            self.close_connection = True
            return
        requested = urlsplit(self.path).path.removeprefix(SUB_PATH)
        name = requested or "index.html"
        if name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = self.server.compressed.get(name, self.server.files[name])
        headers = netlify_headers(requested) if self.server.netlify else {}
        headers["ETag"] = f'"{digest({name: body})[:16]}"'
        if self.headers["If-None-Match"] == headers["ETag"]:
            self._respond(HTTPStatus.NOT_MODIFIED, headers, b"")
            return
        suffix = PurePosixPath(name).suffix
        headers["Content-Type"] = self.server.media_types.get(suffix, "application/octet-stream")
        headers["Content-Length"] = str(len(body))
        if name in self.server.compressed:
            headers["Content-Encoding"] = "br"
        if self.command == "GET":
            self.server.sent.append(name)
        self._respond(HTTPStatus.OK, headers, body if self.command == "GET" else b"")

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, *_: object) -> None:
        """Log no request."""

    def _respond(self, status: HTTPStatus, headers: dict[str, str], body: bytes) -> None:
        self.send_response(status)
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body)


@cache
def _netlify_rules() -> list[dict[str, Any]]:
    config = tomllib.loads((ROOT / "netlify.toml").read_text(encoding="utf-8"))
    return list(config["headers"])
