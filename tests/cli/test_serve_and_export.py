import threading
from http.client import HTTPConnection

import pytest

from pannine.cli import serve
from pannine.cli.export import INVENTORY, export
from pannine.rules.errors import InputError
from sitebuild.project import read_tree, write_tree


def make_site(folder, *names):
    files = {name: name.encode() for name in ("index.html", *names)}
    write_tree(folder, {**files, INVENTORY: "\n".join([*files, INVENTORY]).encode()})
    return folder


@pytest.fixture
def site(tmp_path):
    return make_site(tmp_path / "site", "assets/a.js", "assets/a.wasm")


@pytest.fixture
def server(site):
    with serve.listen(site, serve.LOOPBACK, 0) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,)).start()
        yield listening
        listening.shutdown()


def get(server, path):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, response.getheader("Content-Type"), response.read()


def test_serve_sets_its_own_media_types(server):
    assert get(server, "/?from=chat") == (200, "text/html; charset=utf-8", b"index.html")
    assert get(server, "/assets/a.js")[1] == "text/javascript"
    assert get(server, "/assets/a.wasm")[1] == "application/wasm"


@pytest.mark.parametrize("path", ["/../private", "/%2e%2e/private", "/assets/", "/stray", "/%00"])
def test_serve_gives_nothing_but_the_site(server, site, path):
    write_tree(site, {"../private": b"secret", "stray": b"secret"})
    assert get(server, path)[0] == 404


def test_a_busy_port_is_refused_if_it_was_asked_for(server, site):
    port = server.server_address[1]
    with pytest.raises(InputError, match=f"Port {port} is busy"):
        serve.listen(site, serve.LOOPBACK, port)


def test_a_busy_usual_port_is_passed_over(server, site, monkeypatch):
    monkeypatch.setattr(serve, "USUAL_PORT", server.server_address[1])
    with serve.listen(site, serve.LOOPBACK, None) as second:
        assert second.server_address[1] > serve.USUAL_PORT


@pytest.mark.parametrize("port", [-1, 65536])
def test_an_impossible_port_is_refused(site, port):
    with pytest.raises(InputError, match="from 0 to 65535"):
        serve.listen(site, serve.LOOPBACK, port)


def test_export_replaces_its_own_files_and_keeps_the_rest(site, tmp_path):
    folder = tmp_path / "new" / "folder"
    export(make_site(tmp_path / "older", "assets/old.js"), folder)
    write_tree(folder, {"CNAME": b"example.org"})
    export(site, folder)
    assert read_tree(folder) == {**read_tree(site), "CNAME": b"example.org"}


def test_export_refuses_a_folder_of_other_files(site, tmp_path):
    write_tree(tmp_path / "blog", {"index.html": b"my blog"})
    with pytest.raises(InputError, match=r"holds index\.html"):
        export(site, tmp_path / "blog")
    assert read_tree(tmp_path / "blog") == {"index.html": b"my blog"}


def test_export_refuses_to_overwrite_a_file_added_since_the_last_one(site, tmp_path):
    folder = make_site(tmp_path / "out")
    write_tree(folder, {"assets/a.js": b"mine"})
    with pytest.raises(InputError, match=r"assets/a\.js"):
        export(site, folder)


def test_export_deletes_nothing_outside_the_folder(site, tmp_path):
    export(site, make_site(tmp_path / "out", "../neighbour"))
    assert (tmp_path / "neighbour").exists()


def test_export_refuses_the_site_itself(site):
    with pytest.raises(InputError, match="where the site is kept"):
        export(site, site)
