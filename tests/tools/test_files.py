"""Results replace only files of their own kind, and whole or not at all."""

import os
import signal

import pytest

from tictactoe import files
from tools.checkout import ROOT

GAMES = files.csv_kind("an arena's games", ("x", "o", "result"))
TABLE = "x,o,result,moves\r\nRenée,b,X,a1\r\n"
CHAMPION = (ROOT / "tests/fixtures/champion-v1.json").read_bytes()


def listing(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "data",
    [
        b"",
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.replace(",", ";").encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace("\n", "").encode("mac-roman"),
        b'sep=;\r\n"X";"O";"Result"\r\n',
    ],
)
def test_a_table_of_the_same_kind_is_replaced_however_it_was_saved(tmp_path, data):
    path = tmp_path / "games.csv"
    path.write_bytes(data)
    assert files.check(path, GAMES) == data and listing(tmp_path) == {"games.csv": data}
    for text in (TABLE, "\ufeff" + TABLE):
        files.write(path, GAMES, text)
        assert listing(tmp_path) == {"games.csv": TABLE.encode("utf-8-sig")}


@pytest.mark.parametrize(
    ("kind", "name", "data", "cause"),
    [
        (GAMES, "marks.csv", b"name,mark\r\n", "first columns are not x, o, result"),
        (GAMES, "marks.csv", b"x,o\r\n", "not an arena's games"),
        (GAMES, "notes.csv", b"\nx,o,result", "not an arena's games"),
        (GAMES, "champion", CHAMPION, "not an arena's games"),
        (GAMES, "champion.JSON", None, "belongs in a .csv file, not a .json file"),
        (files.CHAMPION, "bot.py", b"def move(board): pass", "not a champion"),
        (files.CHAMPION, "bot.py", None, "not a .py file"),
        (files.CHAMPION, "__init__.py", b"", "not a .py file"),
        (files.CHAMPION, "a.json", b'{"format": "tictactoe-backup"}', "not a champion file"),
        (files.CHAMPION, "a.json", CHAMPION[:200], "cut off"),
        (files.CHAMPION, "a.json", b'{"format": "tictactoe-champion", "version": 99}', "newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_is_left_alone(tmp_path, kind, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    before = listing(tmp_path)
    with pytest.raises(OSError, match=cause):
        files.check(tmp_path / name, kind)
    with pytest.raises(OSError, match=cause):
        files.write(tmp_path / name, kind, "new")
    assert listing(tmp_path) == before


@pytest.mark.parametrize("name", ["games.csv", "GAMES.CSV", "games", "games.txt", "run-0.5"])
def test_the_check_makes_no_file(tmp_path, name):
    assert files.check(tmp_path / name, GAMES) == b"" and listing(tmp_path) == {}


def test_a_path_that_cannot_be_written_is_refused_with_the_cause(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "link.csv").symlink_to("bot.py")
    causes = {".": "not an ordinary file", "pipe": "not an ordinary file", "loop": "links"}
    causes |= {"no/a.csv": "there is no folder", "a" * 300: "too long", "link.csv": "a .py file"}
    for name, cause in causes.items():
        with pytest.raises(OSError, match=cause):
            files.check(tmp_path / name, GAMES)


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anything")
def test_what_is_read_only_is_refused(tmp_path):
    (tmp_path / "games.csv").touch(0o444)
    (tmp_path / "folder").mkdir(0o555)
    for name, cause in (("games.csv", "Permission denied"), ("folder/a.csv", "read-only")):
        with pytest.raises(OSError, match=cause):
            files.check(tmp_path / name, GAMES)


def test_a_link_and_a_mode_are_kept(tmp_path):
    link, target = tmp_path / "link.csv", tmp_path / "games.csv"
    link.symlink_to(target.name)
    files.write(link, GAMES, "x,o,result")
    target.chmod(0o640)
    files.write(link, GAMES, TABLE)
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o640
    assert target.read_bytes() == TABLE.encode("utf-8-sig")


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_leaves_the_folder_as_it_was(tmp_path, monkeypatch, error):
    def fail(descriptor):
        raise error

    (tmp_path / "games.csv").write_text("x,o,result")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(error)):
        files.save(tmp_path / "games.csv", GAMES, TABLE)
    assert listing(tmp_path) == {"games.csv": b"x,o,result"}


def test_a_result_that_may_not_go_to_its_path_goes_beside_it(tmp_path):
    path = tmp_path / "games.csv"
    assert files.save(path, GAMES, "x,o,result", lambda data: "it is dear") == str(path)
    words = files.save(path, GAMES, TABLE, lambda data: "it is dear")
    assert words == f"{tmp_path / 'games-2.csv'} (it is dear)"
    path.write_text("an essay")
    assert "games-3.csv (will not write over" in files.save(path, GAMES, TABLE)
    table = TABLE.encode("utf-8-sig")
    expected = {"games.csv": b"an essay", "games-2.csv": table, "games-3.csv": table}
    assert listing(tmp_path) == expected


def test_ctrl_c_is_ignored_only_while_results_are_saved():
    before = signal.getsignal(signal.SIGINT)
    with files.uninterrupted():
        assert signal.getsignal(signal.SIGINT) == signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    assert signal.getsignal(signal.SIGINT) == before
