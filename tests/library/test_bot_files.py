"""Which files are bots, and which are a bot's own."""

import pytest

from engine.handins import tree
from engine.rules import make_game
from tests.support.bots import CS50, FIRST
from tictactoe import arena, player
from tictactoe.players.entrants import Unfit, Venue
from tictactoe.players.pool import Pool


@pytest.fixture
def found(tmp_path, monkeypatch):
    """The files of each bot that a name stands for, or why it has none, after writing some."""
    monkeypatch.chdir(tmp_path)

    def found(name, files):
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(text if isinstance(text, bytes) else text.encode())
        entrants = Venue(make_game("classic"), 1, Pool()).entrants(name)
        return {
            each.name.replace("\\", "/"): (
                each.cause if isinstance(each, Unfit) else each.make().code.files
            )
            for each in entrants
        }

    return found


def test_a_file_brings_what_it_imports_and_names_and_nothing_else_of_its_folder(found, tmp_path):
    source = "import own, parts.deep\nopen('data/book.txt'), 'rival.py', '.env', 'link', '../up'\n"
    own = {
        "ann.py": source + FIRST,
        "own.py": "def f():\n from more import x",
        "more.py": "'a.bin'",
    }
    own |= {"parts/__init__.py": "", "parts/deep.py": "from . import near", "parts/near.py": ""}
    own |= dict.fromkeys(("data/book.txt", "a.bin", "ann.json"), "")
    others = dict.fromkeys(("rival.py", "marks.csv", ".env", "data/b.txt", "../up"), "")
    files = {f"class/{path}": text for path, text in (own | others).items()}
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "link").symlink_to(tmp_path / "up")
    assert set(found("class/ann.py", files)["class/ann.py"]) == set(own)


def test_a_folder_gives_each_bot_in_it_and_one_that_is_alone_gets_the_whole_of_its_own(found):
    files = {"ann.py": "import shared\n" + FIRST, "shared.py": "", "typo.py": "def mvoe(b): pass"}
    files |= {"bo/bot.py": FIRST, "bo/any.bin": "", "bo/notes.py": "", "marks.csv": ""}
    files |= {"cy/tictactoe.py": "def minimax(board): pass", "cy/runner.py": "import tictactoe"}
    files |= {"test_ann.py": "import ann", "__MACOSX/._ann.py": "", "__pycache__/ann.py": FIRST}
    bots = found("class", {f"class/{path}": text for path, text in files.items()})
    assert {name: sorted(files) for name, files in bots.items()} == {
        "class/ann.py": ["ann.py", "shared.py"],
        "class/bo/bot.py": ["any.bin", "bot.py", "notes.py"],
        "class/cy/tictactoe.py": ["runner.py", "tictactoe.py"],
        "class/typo.py": ["typo.py"],
    }


def test_a_pattern_is_expanded_unless_it_is_a_files_own_name(found):
    files = dict.fromkeys(("class/b.py", "class/a.py", "class/[a].py"), FIRST)
    assert list(found("class/?.py", files)) == ["class/a.py", "class/b.py"]
    assert list(found("class/[a].py", {})) == ["class/[a].py"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_changes_nothing(found, encoding):
    source = "import own # café\n" + FIRST
    files = found("class", {"class/a.py": source.encode(encoding), "class/own.py": ""})
    assert files == {"class/a.py": {"a.py": source.encode(), "own.py": b""}}


def test_too_much_is_refused_with_the_limit(found, monkeypatch):
    monkeypatch.setattr(tree, "MAX_BYTES", 10**6)
    monkeypatch.setattr(tree, "MAX_FILES", 3)
    found("a.py", {"a.py": FIRST, "a.bin": bytes(10**6), "b.py": "", "c.py": ""})
    with pytest.raises(ValueError, match="over 1 MB"):
        player("a.py")
    with pytest.raises(ValueError, match="over 3 files"):
        player(".")


@pytest.mark.parametrize("name", ["class", "class/*"])
def test_what_a_student_got_wrong_is_named_and_costs_nobody_else(found, monkeypatch, name):
    monkeypatch.setattr(tree, "MAX_FILES", 9)
    monkeypatch.setattr(tree, "MAX_BYTES", 1000)
    files = {"ann/bot.py": FIRST, "ann/notes.ipynb": "{}", "bo/bot.ipynb": "{}", "cy/a.py.txt": ""}
    files |= {"di/essay.pdf": "", "ed.zip": "", "fay/bot.py": FIRST + "#" * 1000}
    files |= {f"gus/{number}": "" for number in range(10)}
    bots = found(name, {f"class/{path}": text for path, text in files.items()})
    assert bots.pop("class/ann/bot.py").keys() == {"bot.py", "notes.ipynb"}
    causes = {"bo/bot.ipynb": "notebook", "cy/a.py.txt": "rename", "di": "no .py file"}
    causes |= {"ed.zip": "unpack", "fay/bot.py": "MB", "gus": "over 9 files"}
    assert len(bots) == len(causes)
    assert all(cause in bots[f"class/{path}"] for path, cause in causes.items())


def test_an_arena_lists_a_file_that_is_no_player_and_goes_on(found):
    found("README.txt", {"README.txt": "Hand in by Friday", "cut.json": "", "cut.txt": '{"form'})
    table = arena(["README.txt", "easy", "best"], games=1)
    assert table.not_running == {"README.txt": "it is neither a .py file nor a champion"}
    assert table.played == 1 and "README.txt: it is neither" in str(table)
    for name in ("README.txt", "cut.json", "cut.txt"):
        with pytest.raises(ValueError, match=f"{name} cannot be used"):
            arena([name, "easy"] if name == "README.txt" else [name, "easy", "best"])


@pytest.mark.parametrize(
    ("start", "theirs", "is_own"),
    [
        ("from tictactoe import Board", "", False),
        ("import tictactoe as t; t.Board()", "from tictactoe import Board", False),
        ("from tictactoe import Board", "class Board: pass", True),
        ("import tictactoe; tictactoe.winner", "", True),
    ],
)
def test_a_classmates_tictactoe_py_does_not_hide_the_board(found, start, theirs, is_own):
    files = {"class/ann.py": f"{start}\n{FIRST}", "class/tictactoe.py": f"{theirs}\n{CS50}"}
    bots = found("class", files)
    assert ("tictactoe.py" in bots["class/ann.py"]) == is_own != ("class/tictactoe.py" in bots)


def test_a_students_helpers_and_tests_are_not_players_and_no_student_is_left_out(found):
    files = {
        "ann/bot.py": "from search import minimax\n" + FIRST,
        "ann/search.py": "def minimax(): 1",
    }
    files |= {"bo/bot.py": FIRST, "bo/test_bot.py": "from bot import move", "bo/a.bin": ""}
    bots = found("class", {f"class/{path}": text for path, text in files.items()})
    assert (
        list(bots) == ["class/ann/bot.py", "class/bo/bot.py"] and "a.bin" in bots["class/bo/bot.py"]
    )
    flat = {"flat/ann.py": FIRST, "flat/bo.py": "def mvoe(b): pass"}
    assert list(found("flat", flat)) == list(flat)
    assert len(found("flat", {"flat/cheat.py": "from ann import move"})) == 3


def test_a_large_file_that_a_bot_does_not_name_is_left_behind(found, monkeypatch):
    monkeypatch.setattr(tree, "MAX_BYTES", 1000)
    assert list(found("a", {"a/bot.py": FIRST, "a/film": bytes(2000)})["a/bot.py"]) == ["bot.py"]


def test_syntax_that_is_newer_than_this_python_hides_no_import(found):
    source = 'import own\nprint(f"{"a"}")\ntype T = int\n' + FIRST
    assert set(found("a.py", {"a.py": source, "own.py": ""})["a.py"]) == {"a.py", "own.py"}
