"""Decides which modules load at start-up, which on demand, and which are left out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from sitebuild.bytecode import Module
from sitebuild.project import BuildError

ENTRY_MODULES = ("pyscript", "pannine.web.browser.language", "pannine.web.main")
# A bundle's packages. What they import comes with them, other bundles included. A module that is
# within two belongs to the one that names it more closely.
ON_DEMAND = {
    "chart": ("pannine.web.kit.chart",),
    "sheets": ("pannine.sheets",),
    "dialogs": (
        "pannine.web.dialogs",
        "pannine.web.prerender",
        "pannine.sheets.history",
        "pannine.links.matches",
        "pannine.storage.exports",
        "pannine.play.luck",
        "pannine.storage.named_tables",
    ),
    "share": ("pannine.web.dialogs.share",),
    "squeeze": ("pannine.web.table.squeeze", "pannine.play.outs"),
    "trainer": ("pannine.web.trainer",),
    "files": (
        "pannine.rules.files",
        "pannine.rules.loading",
        "pannine.rules.catalogue",
        "pannine.rules.catalogue_text",
        "pannine.odds.offers",
        "pannine.modes.system",
        "pannine.modes.scripted",
        "pannine.modes.lesson",
    ),
    "lab": (
        "pannine.web.lab",
        "pannine.web.shell.workspace",
        "pannine.web.worker",
        "pannine.studies",
        "pannine.sheets.odds",
        "pannine.sheets.studies",
        "pannine.sheets.counts",
        "pannine.sheets.evening",
    ),
    "studio": ("pannine.web.studio", "pannine.design"),
}

# What Pyodide imports from C, from JavaScript, or by a computed name.
RUNTIME = (
    "_pyodide._future_helper",
    "_pyodide.docstring",
    "_pyodide.jsbind",
    "_pylong",
    "encodings.ascii",
    "encodings.latin_1",
    "encodings.raw_unicode_escape",
    "encodings.unicode_escape",
    "encodings.utf_8",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "pyodide._package_loader",
    "pyodide.code",
    "pyodide.webloop",
    "site",
    "sitecustomize",
)
IMPORTED_FROM_C = {
    "_datetime": ("_strptime",),
    "_decimal": ("numbers",),
    "_elementtree": ("xml.etree.ElementPath",),
    "_pickle": ("_compat_pickle",),
}

# Libraries reach these only for features that a card game has no use for: command lines,
# debuggers, networking, archives, and pure-Python stand-ins for built-in modules. They are still
# shipped if our code imports them, or if a shipped module cannot load without them.
UNREACHED = (
    "_aix_support",
    "_ast_unparse",
    "_osx_support",
    "_py_abc",
    "_pydatetime",
    "_pydecimal",
    "_pyrepl",
    "_threading_local",
    "argparse",
    "bz2",
    "compression",
    "concurrent.futures.interpreter",
    "concurrent.futures.process",
    "concurrent.futures.thread",
    "ctypes",
    "difflib",
    "doctest",
    "email",
    "ftplib",
    "getopt",
    "http",
    "importlib.metadata",
    "importlib.readers",
    "importlib.resources",
    "locale",
    "lzma",
    "mimetypes",
    "multiprocessing",
    "pdb",
    "pathlib",
    "pickle",
    "platform",
    "py_compile",
    "pydoc",
    "pyodide._nodesock_transport",
    "pyodide.console",
    "pyscript.web",
    "rlcompleter",
    "shutil",
    "ssl",
    "statistics",
    "sysconfig",
    "tarfile",
    "tempfile",
    "tracemalloc",
    "unittest",
    "urllib.error",
    "webbrowser",
    "zipfile",
)


@dataclass(frozen=True)
class BundlePlan:
    """Module names by archive. Loading a bundle loads all that `needs` lists for it."""

    stdlib: set[str]
    game: set[str]
    bundles: dict[str, set[str]]
    needs: dict[str, list[str]]


def plan(modules: Mapping[str, Module]) -> BundlePlan:
    ours = {name for name in modules if _within(name, ["pannine"])}
    owned = {
        bundle: members
        for bundle in ON_DEMAND
        if (members := {name for name in ours if owner(name) == bundle})
    }
    later = set().union(*owned.values())
    start = _reachable(modules, [*RUNTIME, *ENTRY_MODULES], skip=later)
    _refuse_eager_imports(modules, ours & start, later)
    reach = {bundle: _reachable(modules, members, skip=start) for bundle, members in owned.items()}
    # Python starts on these alone, while the rest is still on its way.
    stdlib = _reachable(modules, RUNTIME, skip=later)
    return BundlePlan(
        stdlib=stdlib,
        game=start - stdlib,
        bundles={
            bundle: _reachable(modules, members, skip=start | (later - members))
            for bundle, members in owned.items()
        },
        needs={
            bundle: [other for other in owned if owned[other] & reach[bundle]] for bundle in owned
        },
    )


def owner(name: str) -> str | None:
    """The bundle that a module belongs to, if any."""
    owners = {package: bundle for bundle, packages in ON_DEMAND.items() for package in packages}
    return next((owners[package] for package in _with_parents(name) if package in owners), None)


def _reachable(modules: Mapping[str, Module], roots: Iterable[str], skip: set[str]) -> set[str]:
    seen: set[str] = set()
    pending = list(roots)
    while pending:
        for name in _with_parents(pending.pop()):
            if name in seen or name in skip:
                continue
            seen.add(name)
            pending += IMPORTED_FROM_C.get(name, ())
            if module := modules.get(name):
                is_ours = _within(name, ["pannine"])
                pending += module.eager
                if is_ours and "ast" in module.eager:
                    pending.append("_ast_unparse")  # for ast.unparse, which imports it when called
                pending += (n for n in module.deferred if is_ours or not _within(n, UNREACHED))
    return seen & modules.keys()


def _refuse_eager_imports(modules: Mapping[str, Module], early: set[str], later: set[str]) -> None:
    for name in sorted(early):
        for imported in modules[name].eager:
            if too_soon := later.intersection(_with_parents(imported)):
                raise BuildError(
                    f"{name} loads at start-up but imports {min(too_soon)}, which loads on "
                    "demand. Import it inside a function, after load_bundle()."
                )


def _with_parents(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]


def _within(name: str, packages: Iterable[str]) -> bool:
    return not set(packages).isdisjoint(_with_parents(name))
