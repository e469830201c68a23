import json
import re
import shutil
import struct
import subprocess

import pytest

from tictactoe import resources
from tictactoe.site.folder import RECORD, integrity, read_site, write_site
from tictactoe.site.preview import PICTURE, folder_url
from tools.checkout import ROOT
from tools.site.runtimes import NODE_MODULES


def test_a_rebuild_removes_its_own_old_files_and_nothing_else(tmp_path):
    write_site({"index.html": b"1", "app-1/a.py": b"", "app-1/deep/b.py": b""}, tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "app-1" / "notes.txt").write_text("mine")
    write_site({"index.html": b"2", "app-2/a.py": b""}, tmp_path)
    left = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    assert left == {
        RECORD,
        "CNAME",
        "index.html",
        "app-1",
        "app-1/notes.txt",
        "app-2",
        "app-2/a.py",
    }
    assert read_site(tmp_path) == {"index.html": b"2", "app-2/a.py": b""}


def test_someone_elses_file_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="index.html was not written by a build"):
        write_site({"a.css": b"", "index.html": b"ours"}, tmp_path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("index.html", "mine")
    ]


def test_a_record_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "precious").write_text("mine")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / RECORD).write_text(f"../precious\n{tmp_path / 'precious'}\n")
    write_site({"index.html": b""}, tmp_path / "site")
    assert (tmp_path / "precious").exists()


@pytest.mark.slow
def test_the_site_is_complete_and_needs_no_special_types(site_root):
    site = read_site(site_root / "a" / "b")
    page = site["index.html"].decode()
    assert set(re.findall(r'(?:href|src|config)="([^"#?]+)"', page)) <= set(site)
    assert "{{" not in page
    assert [path for path in site if path.endswith(".mjs") or "/." in f"/{path}"] == []
    for name in ("PyScript", "MicroPython", "Pyodide", "numpy", "segno", "Apache License"):
        assert name in site["licences.txt"].decode()


def preview_of(site):
    return dict(re.findall(r'property="og:(.+?)" content="(.*?)"', site["index.html"].decode()))


@pytest.mark.slow
def test_a_link_has_a_title_and_a_picture_that_players_never_download(site_root):
    site = read_site(site_root / "a" / "b")
    tags = preview_of(site)
    assert tags["title"] and tags["description"] and "url" not in tags
    picture = site[tags["image"]]
    size = (int(tags["image:width"]), int(tags["image:height"]))
    assert struct.unpack(">II", picture[16:24]) == size == (1200, 630)
    assert len(picture) < 30_000
    assert PICTURE.encode() not in site["sw.js"]


@pytest.mark.slow
def test_the_wheels_site_takes_its_address_and_keeps_its_hashes_true(
    site_root, tmp_path, monkeypatch
):
    shutil.copytree(site_root / "a" / "b", tmp_path / "site")
    monkeypatch.setattr(resources, "IS_CHECKOUT", False)
    monkeypatch.setattr(resources, "BUILT", tmp_path)
    resources.build(tmp_path / "out", "https://example.org/play/")
    site = read_site(tmp_path / "out")
    assert preview_of(site)["image"] == "https://example.org/play/preview.png"
    assert f'"index.html": "{integrity(site["index.html"])}"' in site["sw.js"].decode()


@pytest.mark.parametrize(
    ("given", "folder"),
    [
        ("https://example.org", "https://example.org/"),
        ("https://example.org/play", "https://example.org/play/"),
        ("HTTP://example.org:81/play/index.html?game=4x4#moves=a1", "http://example.org:81/play/"),
        ('https://bücher.example/a b/"%41/', "https://xn--bcher-kva.example/a%20b/%22%41/"),
    ],
)
def test_any_address_of_the_page_gives_the_sites(given, folder):
    assert folder_url(given) == folder


@pytest.mark.slow
@pytest.mark.parametrize("script", ["editor.js", "room.js"])
def test_every_package_in_a_bundle_has_its_licence(site_root, tmp_path, script):
    esbuild = shutil.which("esbuild", path=NODE_MODULES / ".bin")
    outputs = [f"--outdir={tmp_path}", f"--metafile={tmp_path / 'inputs.json'}"]
    subprocess.run([esbuild, ROOT / "page/static" / script, "--bundle", *outputs], check=True)
    inputs = json.loads((tmp_path / "inputs.json").read_bytes())["inputs"]
    packages = set(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)/", " ".join(inputs)))
    notices = (site_root / "a/b/licences.txt").read_text(encoding="utf-8")
    assert len(packages) > 2
    assert [package for package in packages if f"\n{package} " not in notices] == []
