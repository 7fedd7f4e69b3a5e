"""The licences of everything that the site carries, mostly from the packages themselves."""

import importlib.metadata
from collections.abc import Iterator

from sitebuild import npm
from sitebuild.bytecode import PYPI_PACKAGES
from sitebuild.project import BUILDER, NODE_MODULES, ROOT, BuildError, read_tree

# The texts that Pyodide's package does not carry, for itself and for what is built into it.
TEXTS = BUILDER / "licences"
SHIPPED = (
    "@pyscript/core",
    "idiomorph",
    "nanotar",
    "workbox-precaching",
    "@letele/playing-cards",
    "@fontsource/barlow-semi-condensed",
    "@fontsource/cinzel",
    "@fontsource/playfair-display-sc",
)
# Their dependencies are bundled in with them.
BUNDLED_WHOLE = ("@pyscript/core", "workbox-precaching")


def collect() -> bytes:
    ours = [(ROOT / name).read_text(encoding="utf-8") for name in ("LICENSE", "NOTICE")]
    packages = dict.fromkeys([*SHIPPED, *_dependencies(BUNDLED_WHOLE)])
    runtime = [text.decode() for text in read_tree(TEXTS / "runtime").values()]
    sections = [*ours, *runtime, *map(_npm_notice, packages), *map(_pypi_notice, PYPI_PACKAGES)]
    # The byte-order mark tells a browser the encoding, which a static host may not.
    return f"\n{'=' * 80}\n\n".join(f"{text.strip()}\n" for text in sections).encode("utf-8-sig")


def _dependencies(packages: tuple[str, ...]) -> Iterator[str]:
    seen, pending = set(packages), list(packages)
    while pending:
        for name in sorted(npm.metadata(pending.pop(0)).get("dependencies", {}).keys() - seen):
            if (NODE_MODULES / name).is_dir():
                seen.add(name)
                pending.append(name)
                yield name


def _npm_notice(name: str) -> str:
    package = npm.metadata(name)
    texts = [
        path.read_text(encoding="utf-8")
        for path in sorted((NODE_MODULES / name).iterdir())
        if path.name.upper().startswith("LICEN")
    ]
    if not texts:
        texts = [_standard_text(name, package["license"]).format(author=package["author"])]
    return "\n\n".join([f"{name} {package['version']} ({package.get('license')})", *texts])


def _standard_text(package: str, licence: str) -> str:
    path = TEXTS / f"{licence}.txt"
    if not path.is_file():
        raise BuildError(f"{package} comes with no licence text. Add {licence}.txt to {TEXTS}.")
    return path.read_text(encoding="utf-8")


def _pypi_notice(name: str) -> str:
    package = importlib.metadata.distribution(name)
    licences = [path for path in package.files or [] if path.name.upper().startswith("LICEN")]
    return "\n\n".join([f"{name} {package.version}", *(path.read_text() for path in licences)])
