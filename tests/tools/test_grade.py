"""The grade verb: what it finds on a disk, and the marks of real sandboxes."""

import sys
from contextlib import closing

import pytest
from tqdm import tqdm

from engine.handins.archives import Archives
from engine.handins.download import download_of, handins_in
from tests.support.bots import FIRST, LOOPS
from tests.support.downloads import bot, dropped, write, zipped
from tests.tools.test_bots_cli import rows_of, run
from tictactoe.players import launch
from tictactoe.players.given import given

__all__ = ["run"]
CLASS = {
    "9B/Ada/src/bot.py": bot(header="import helper"),
    "9B/Ada/src/helper.py": "",
    "9B/Bo/smart.py": bot("b"),
    "9B/Cy/": None,
    "9B/di.py": bot("d"),
    "9B/ed.zip": zipped({"bot.py": bot("e")}),
    "9B/__MACOSX/bot.py": bot(),
}


def found(*names):
    root, links = given(list(names))
    with closing(Archives()) as archives:
        students, unused = download_of(list(handins_in(root, archives)))
        files = {each.name: sorted(each.read()) for each in students}
        assert len(files) == len(students)
    return files, [each.name or each.path for each in unused + links]


@pytest.mark.parametrize("names", ["9B", "9B/*", "9B.zip", ".", "9B 9B/ 9B/di.py 9B/Ada"])
def test_a_disk_gives_the_students_that_the_page_is_given(tmp_path, monkeypatch, names):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"9B.zip": zipped(CLASS)} if names == "9B.zip" else CLASS)
    students, unused = dropped(CLASS)
    assert [each["name"] for each in students + unused] == ["Ada", "Bo", "di", "ed", "Cy"]
    assert found(*names.split()) == ({s["name"]: sorted(s["files"]) for s in students}, ["Cy"])


def test_a_named_file_brings_its_modules_and_no_link_is_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, CLASS | {"9B/Fay/bot.py": bot("f")})
    own = ["bot.py", "helper.py"]
    assert found("9B/Ada/src/bot.py") == ({"bot": own}, [])
    files = {"Ada": own, "di": ["di.py"], "Fay": ["bot.py"]}
    assert found("9B/Ada/src/bot.py", "9B/di.py", "9B/F*/*.py") == (files, [])
    if sys.platform != "win32":
        (tmp_path / "9B/Fay/a.py").symlink_to("../di.py")
        (tmp_path / "9B/Fay/more").symlink_to("../Ada")
        assert found("9B/Fay") == ({"Fay": ["bot.py"]}, [])
        assert found("9B/Fay/*.py") == ({"bot": ["bot.py"]}, ["9B/Fay/a.py"])


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("none.zip", 2, "there is no file or folder none.zip"),
        ("bad.zip", 2, "bad.zip: the zip names a path outside itself"),
        ("--checks wins,easy a.py", 2, "classic has no check 'easy'"),
        ("--csv a.py a.py", 2, "will not write over a.py"),
        ("--csv out.csv empty", 1, "Nothing could be marked"),
        ("--csv out.csv a.py", 2, "no sandbox today"),
    ],
)
def test_what_stops_it_is_named_and_nothing_is_written(
    run, tmp_path, monkeypatch, arguments, status, words
):
    def fail(package):
        raise OSError("no sandbox today")

    monkeypatch.setattr(launch, "sandbox", fail)
    write(tmp_path, {"a.py": FIRST, "bad.zip": zipped({"../a.py": FIRST}), "empty": None})
    ended, lines, errors = run("grade " + arguments)
    assert (ended, lines) == (status, []) and words in errors
    assert not list(tmp_path.glob("*.csv"))


def test_a_class_of_notebooks_has_its_zeros_and_fails(run, tmp_path):
    write(tmp_path, {"9B/ada.ipynb": "{}", "9B/bo.ipynb": "[]"})
    assert run("grade --csv out.csv 9B")[0] == 1
    assert [(row["name"], row["score"]) for row in rows_of(tmp_path / "out.csv")] == [
        ("ada", "0"),
        ("bo", "0"),
    ]


@pytest.mark.slow
def test_each_student_has_a_row_and_a_sandbox_that_is_ended(run, tmp_path, monkeypatch):
    started, sandbox = [], launch.sandbox
    monkeypatch.setattr(launch, "sandbox", lambda p: started.append(sandbox(p)) or started[-1])
    files = {"a_1_4_bot-1.py": "# Name: =A1\x1b[2J\nfrom own import move", "a_1_5_own.py": FIRST}
    files |= {"bo_2_6_bot.py": "def move(board:", "cy_3_7_bot.ipynb": "{}"}
    write(tmp_path, {"9B.zip": zipped(files)})
    status, lines, _ = run("grade --checks wins --csv out.csv 9B.zip")
    ada, bo, cy = rows = rows_of(tmp_path / "out.csv")
    assert status == 0 and list(ada) == ["name", "runs", "legal", "wins", "score", "note"]
    assert [row["name"] for row in rows] == ["'=A1[2J", "bo", "cy"]
    assert 0 < int(ada["score"]) < 100 and "It takes a win" in ada["note"]
    assert (bo["score"], cy["score"]) == ("0", "0")
    assert (
        "SyntaxError" in bo["note"]
        and cy["note"] == "It is a notebook, so export it as a .py file."
    )
    assert lines[1].split()[:5] == ["=A1[2J", "100", "100", ada["wins"], ada["score"]]
    assert lines[-1].startswith("  9B.zip/cy_3_7_bot.ipynb: it is a notebook")
    assert len(started) == 2 and all(each.ask("{}", 1) == "" for each in started)


def test_interrupted_it_gives_the_marks_so_far_and_keeps_the_old_ones(run, tmp_path, monkeypatch):
    def interrupt(bar):
        raise KeyboardInterrupt

    monkeypatch.setattr(tqdm, "update", interrupt)
    monkeypatch.setattr(launch, "sandbox", lambda package: launch.trusted(tmp_path))
    old = b"name,runs,legal,score,note\r\n"
    write(tmp_path, {"out.csv": old})
    status, lines, _ = run("grade --csv out.csv ada.py bo.py", ada="def move(board:", bo=LOOPS)
    assert status == 130 and "partial: 1 of 2" in lines[-1]
    assert [row["score"] for row in rows_of(tmp_path / "out-2.csv")] == ["0", ""]
    assert (tmp_path / "out.csv").read_bytes() == old


def test_an_arena_in_which_no_player_runs_fails(run):
    status, lines, _ = run("arena --game classic --games 2 --trusted a.py b.py", a="(", b=")")
    assert status == 1 and "do not run" in lines[0]
