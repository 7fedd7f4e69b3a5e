import ast

import pytest

from sitebuild.bundles import plan
from sitebuild.bytecode import Module
from sitebuild.inside.compiler import codecs_named, imports
from sitebuild.project import BuildError


def planned(sources):
    modules = {}
    for name, source in sources.items():
        found = list(imports(ast.parse(source), name.rpartition(".")[0]))
        eager = tuple(name for name, at_once in found if at_once)
        deferred = tuple(name for name, at_once in found if not at_once)
        modules[name] = Module(name, b"", eager, deferred)
    return plan(modules)


def test_only_what_is_imported_is_shipped():
    result = planned({"pannine.web.main": "import csv", "csv": "import re", "re": "", "turtle": ""})
    assert result.game == {"pannine.web.main", "csv", "re"}


def test_the_first_archive_holds_only_what_python_starts_on():
    library = {"site": "import re", "csv": "import re", "re": "", "pyscript": ""}
    result = planned({"pannine.web.main": "import csv", **library})
    assert result.stdlib == {"site", "re"}
    assert result.game == {"pannine.web.main", "csv", "pyscript"}


def test_a_submodule_brings_its_packages_and_not_its_siblings():
    library = dict.fromkeys(["xml", "xml.sax", "xml.sax.saxutils", "xml.dom"], "")
    result = planned({"pannine.web.main": "from xml.sax import saxutils", **library})
    assert result.game == {"pannine.web.main", "xml", "xml.sax", "xml.sax.saxutils"}


def test_imports_inside_functions_are_followed_except_into_a_librarys_tools():
    library = {
        "csv": "def f():\n import re, argparse, email",
        "re": "",
        "argparse": "",
        "email": "",
    }
    result = planned({"pannine.web.main": "def f():\n import csv, email", **library})
    assert result.game == {"pannine.web.main", "csv", "re", "email"}


@pytest.mark.parametrize("guard", ["TYPE_CHECKING", "t.TYPE_CHECKING", '__name__ == "__main__"'])
def test_imports_that_never_run_are_left_out(guard):
    source = f"if {guard}:\n import csv\nelse:\n import re"
    assert planned({"site": source, "csv": "", "re": ""}).stdlib == {"site", "re"}


def test_a_bundle_carries_its_own_libraries_and_needs_the_bundles_it_imports():
    result = planned(
        {
            "pannine.web.main": "import re\ndef f():\n from . import lab",
            "pannine.web.lab": "import csv, re\nfrom .dialogs.share import qr",
            "pannine.web.dialogs.share": "import segno",
            **dict.fromkeys(["re", "csv", "segno"], ""),
        }
    )
    assert result.game | result.stdlib == {"pannine.web.main", "re"}
    assert result.bundles == {
        "share": {"pannine.web.dialogs.share", "segno"},
        "lab": {"pannine.web.lab", "csv"},
    }
    assert result.needs == {"share": ["share"], "lab": ["share", "lab"]}


def test_a_module_of_ours_waits_for_the_bundle_that_imports_it():
    ours = dict.fromkeys(["pannine.web.main", "pannine.report", "pannine.unused"], "")
    result = planned({**ours, "pannine.web.lab": "import pannine.report"})
    assert result.game == {"pannine.web.main"}
    assert result.bundles == {"lab": {"pannine.web.lab", "pannine.report"}}


def test_importing_a_bundle_at_start_up_fails_the_build():
    with pytest.raises(BuildError, match=r"pannine\.web\.main .* imports pannine\.web\.lab"):
        planned({"pannine.web.main": "from pannine.web.lab import x", "pannine.web.lab": ""})


def test_codecs_are_found_by_any_of_their_names():
    tree = ast.parse('a.encode("Windows-1252"); b.decode("utf-8-sig"); print("hello")')
    assert set(codecs_named(tree)) == {"encodings.cp1252", "encodings.utf_8_sig"}
