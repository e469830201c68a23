import re

import pytest

from tools.site.folder import RECORD, read_site, write_site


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
