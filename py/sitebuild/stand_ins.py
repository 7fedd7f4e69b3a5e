"""Library modules that others import as they load, but that a card game in a browser never uses.

Each is shipped as the few names that its importers read. docs/contributing.md lists every patch.
"""

_EXPORTS_NOTHING = "__all__ = ()"

STAND_INS = {
    # Pyodide brings its own event loop, and a page has no sockets or processes.
    "asyncio/base_events.py": _EXPORTS_NOTHING,
    "asyncio/graph.py": _EXPORTS_NOTHING,
    "asyncio/protocols.py": _EXPORTS_NOTHING,
    "asyncio/streams.py": _EXPORTS_NOTHING,
    "asyncio/subprocess.py": _EXPORTS_NOTHING,
    "asyncio/transports.py": _EXPORTS_NOTHING,
    "asyncio/unix_events.py": (
        "from .events import _BaseDefaultEventLoopPolicy as _DefaultEventLoopPolicy\n"
        + _EXPORTS_NOTHING
    ),
    "socket.py": "from _socket import AF_UNSPEC, AI_PASSIVE",
    "subprocess.py": "PIPE = -1",
    # urllib.parse needs it only to check a host's IPv6 address, and the site parses no host.
    "ipaddress.py": "",
    # Only html.unescape reads this table, and the site only escapes.
    "html/entities.py": "html5 = {}",
    # Only the thread pools of concurrent.futures would log, and a page has no threads.
    "logging/__init__.py": "DEBUG = 10\ndef getLogger(name): return None",
    # Pyodide works out a signature for the help text of each of its methods as it starts.
    "_pyodide/docstring.py": "def get_cmeth_docstring(function): return ''",
    # A traceback in the page has no terminal to be coloured for.
    "_colorize.py": (
        "class _Plain:\n"
        "    def __getattr__(self, name): return self if name == 'traceback' else ''\n"
        "def get_theme(**_): return _Plain()\n"
        "def can_colorize(**_): return False"
    ),
    # The site installs no package, and this would bring zipfile, shutil and tempfile.
    "pyodide/_package_loader.py": (
        "class _Folder:\n    def __str__(self): return '/lib/pannine'\n"
        "SITE_PACKAGES = DSO_DIR = _Folder()\n"
        "def init_loaded_packages(): pass"
    ),
    # segno's XML escaping imports it, and with it email and http.
    "urllib/request.py": "",
}
