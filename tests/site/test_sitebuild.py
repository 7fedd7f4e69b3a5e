import tomllib

import pytest

from pannine.odds.selection import enumerators_of
from pannine.rules.games import OPENING_GAME
from sitebuild import identity, notices, npm, ready_made, site
from sitebuild.project import ROOT, BuildError, read_tree, write_tree
from sitebuild.template import with_views, without


def test_views_are_filled_and_source_only_parts_removed():
    source = "a<!--source-only-->b\nc<!--/source-only--><!--view:x-->d"
    assert with_views(without(source, "source-only"), {"x": r"\1"}) == r"a\1d"


def test_a_view_that_does_not_exist_is_named():
    with pytest.raises(BuildError, match="view:felt"):
        with_views("<!--view:felt-->", {})


def test_a_build_replaces_an_earlier_one(tmp_path):
    for name in ("assets/old.js", "assets/new.js"):
        files = {name: b"", site.INVENTORY: f"{name}\n{site.INVENTORY}\n".encode()}
        site.write(files, tmp_path / "out")
        assert read_tree(tmp_path / "out") == files


def test_a_build_leaves_other_peoples_files_alone(tmp_path):
    write_tree(tmp_path, {"thesis.txt": b"mine"})
    with pytest.raises(BuildError, match="not from an earlier build"):
        site.write({"index.html": b""}, tmp_path)
    assert read_tree(tmp_path) == {"thesis.txt": b"mine"}


def test_missing_node_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"Install Node\.js 20"):
        npm.install()


def test_the_preview_picture_has_an_absolute_address_when_one_is_known():
    described = identity.describe("Title", "Words", "https://example.org/nine")
    (preview,) = (picture for picture in described.pictures if picture.name == "preview.png")
    image = f'property="og:image" content="https://example.org/nine/{preview.path}"'
    assert image in "".join(map(str, described.head))
    with pytest.raises(BuildError, match="URL must start with"):
        identity.describe("Title", "Words", "example.org")


def test_the_wheel_is_built_with_the_locked_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    pins = {pin for pin in project["dependency-groups"]["site"] if "==" in pin}
    assert pins == {pin for pin in project["build-system"]["requires"] if "==" in pin}
    for lock in ("site.txt", "dev.txt"):
        assert pins <= set((ROOT / "requirements" / lock).read_text().split())


def test_the_licences_are_carried_whole_and_not_linked_to():
    npm.install()
    sections = notices.collect().decode("utf-8-sig").split("=" * 80)
    for work, words in {
        "CPython": "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Pyodide": "Exhibit B",
        "Emscripten": "Permission is hereby granted",
        "codedent": "Copyright (c) Andrea Giammarchi",
    }.items():
        assert any(text.lstrip().startswith(work) and words in text for text in sections), work


def test_the_opening_round_that_the_browser_gets_ready_made_is_the_one_it_would_compile():
    module = {}
    exec(ready_made.replacements()["odds/ready_made.py"], module)
    enumerator = enumerators_of(OPENING_GAME).result()["main"]
    assert repr(module["NEXT_ROUND"][OPENING_GAME.deal, enumerator.keys]) == repr(
        enumerator.next_round_terms()
    )
