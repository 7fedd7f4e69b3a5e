"""Each patch that docs/contributing.md lists still takes hold."""

import re
import subprocess
import zipfile

import pytest

from sitebuild.project import NODE_MODULES
from sitebuild.stand_ins import STAND_INS
from visiting import run_python, visit

COUNT_CALLS = """
window.calls = { compile: 0, instantiate: 0, database: 0, suspending: "Suspending" in WebAssembly };
const count = (owner, method, name) => {
  const real = owner[method];
  owner[method] = function (...values) { calls[name] += 1; return real.apply(this, values) };
};
count(WebAssembly, "compileStreaming", "compile");
count(WebAssembly, "instantiateStreaming", "instantiate");
count(IDBFactory.prototype, "open", "database");
window.realFetch = fetch;
new MutationObserver(() => {
  if (document.body.dataset.state === "betting")
    window.compiledAtStart ??= pannine.python.pyimport("sitecustomize").compiled_late.toJs();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


@pytest.fixture(scope="module")
def started(browser, site_url):
    """One page for all of them, with the address of each request that it made."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.add_init_script(COUNT_CALLS)
        visit(page, site_url)
        yield page


def test_pyodide_takes_the_runtime_and_library_that_we_fetched(started, site_url):
    assert all(url.startswith((site_url, "data:")) for url in started.requested)
    assert started.evaluate("[calls.compile, calls.instantiate]") == [1, 0]
    assert started.evaluate("fetch === realFetch")


def test_the_runtime_exports_only_what_is_used(started):
    names = started.evaluate("Object.keys(pannine.python._module)")
    assert ("_malloc" in names, "_PyCapsule_SetContext" in names) == (True, False)


def test_the_runtime_makes_one_indirect_call_for_each_signature(site_files, tmp_path):
    (binary,) = (contents for name, contents in site_files.items() if name.endswith(".wasm"))
    (tmp_path / "runtime.wasm").write_bytes(binary)
    tool = NODE_MODULES / "binaryen" / "bin" / "wasm-opt"
    command = ["node", tool, "runtime.wasm", "--all-features", "--print-minified"]
    text = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    signatures = re.findall(rb"\(call_indirect \S+ \(type (\S+?)\)", text)
    assert len(signatures) == len(set(signatures)) > 20


def test_python_never_switches_stacks_which_can_crash_chromium(started):
    assert started.evaluate("calls.suspending"), "this browser cannot show the patch at work"
    assert run_python(started, "from pyodide.ffi import can_run_sync; can_run_sync()") is False


def test_pyscript_opens_no_database_and_the_real_one_is_put_back(started):
    assert started.evaluate("[calls.database, indexedDB instanceof IDBFactory]") == [0, True]


def test_pyscript_starts_under_a_policy_that_refuses_eval(started):
    refused = """() => new Promise(resolve => setTimeout(() => {
      try { resolve(new Function("return false")()) } catch { resolve(true) }
    }))"""
    assert started.evaluate(refused)
    assert started.locator("script-py").count() == 1


def test_pyscript_does_not_unpack_its_source(started):
    code = "import os, sys; ('pyscript' in sys.modules) and not os.path.exists('pyscript')"
    assert run_python(started, code) is True


def test_starting_compiles_no_dataclass_or_named_tuple_but_a_new_one_is_noticed(started):
    assert started.evaluate("compiledAtStart") == []
    code = """
        import collections, dataclasses, sitecustomize
        dataclasses.make_dataclass("Unforeseen", ["never_seen"])
        collections.namedtuple("Unforeseen", "never_seen")
        sum("never_seen" in source for source in sitecustomize.compiled_late)
    """
    assert run_python(started, code) == 2


def test_starting_reads_only_its_first_few_modules_from_files_of_their_own(started):
    code = """
        import sys
        " ".join(sorted(
            name for name, module in sys.modules.items()
            if str(getattr(module, "__file__", "")).startswith("/lib/pannine/")
            and not name.startswith("encodings")
        ))
    """
    assert run_python(started, code) == "_archive_importer sitecustomize types"


def test_each_stand_in_replaces_a_module_and_keeps_out_what_that_imports(started):
    with zipfile.ZipFile(NODE_MODULES / "pyodide" / "python_stdlib.zip") as library:
        assert STAND_INS.keys() <= set(library.namelist())
    shipped = run_python(started, "' '.join(__import__('_archive_importer').modules)").split()
    assert "asyncio.tasks" in shipped
    assert not {"selectors", "asyncio.sslproto", "locale", "zipfile"} & set(shipped)


def test_regular_expressions_come_compiled_and_equal_those_compiled_here(started):
    code = """
        import _archive_importer, re, sitecustomize
        from pannine.links.tables import SEED
        known = _archive_importer.compiled_patterns
        ours, real = sitecustomize._pattern, sitecustomize._compile_pattern
        same = all(ours(*key) == real(*key) for key in known)
        same and (SEED.pattern, 0) in known and re._compiler.compile is ours
    """
    assert run_python(started, code) is True
