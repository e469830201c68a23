"""Whose each file of a download is, and what becomes of those that cannot be used."""

import unicodedata
from base64 import b64decode

import pytest

from tests.support.downloads import bot, dropped, request_for, zipped
from tests.support.threads import perform

A, B, C = bot("a"), bot("b"), bot("c")
WITH_HELPER = bot(header="import helper")


def rows(files):
    """A student's files with the entry first, or else the cause. Then the other unused paths."""
    students, unused = dropped(files)
    found = [
        (each["name"], [each["entry"], *sorted(set(each["files"]) - {each["entry"]})])
        for each in students
    ]
    found += [(each["name"], each["cause"]) for each in unused if each["name"]]
    return found, [each["path"] for each in unused if not each["name"]]


def names(files):
    return [name for name, _ in rows(files)[0]]


WRAPPINGS = {
    "as it is": lambda files: files,
    "in folders": lambda files: {f"Term 1/9B/{path}": data for path, data in files.items()},
    "in a zip": lambda files: {"9B.zip": zipped(files)},
    "in a zip in a zip": lambda files: {"a.zip": zipped({"all/9B.zip": zipped(files)})},
}
LAYOUTS = {
    "moodle": {
        "Ada King_11_assignsubmission_file/bot.py": WITH_HELPER,
        "Ada King_11_assignsubmission_file/helper.py": "",
        "Ada King_11_assignsubmission_onlinetext/onlinetext.html": "Sorry it is late",
        "Bo_12_assignsubmission_file_/bot.py": B,
        "Bo_12_assignsubmission_comments_/comments.txt": "",
    },
    "moodle, flat": {
        "Ada King_11_assignsubmission_file_bot.py": WITH_HELPER,
        "Ada King_11_assignsubmission_file_helper.py": "",
        "Ada King_11_assignsubmission_onlinetext_onlinetext.html": "",
        "Bo_12_assignsubmission_file_work.zip": zipped({"work/bot.py": B}),
    },
    "canvas": {
        "Ada King_LATE_11_456_bot-1.py": WITH_HELPER,
        "Ada King_LATE_11_457_helper-2-0f8fad5b-d9cb-469f-a165-70867728950e.py": "",
        "Bo_12_458_bot.py": B,
    },
    "classroom": {"bot - Ada King.py": WITH_HELPER, "helper - Ada King.py": "", "bot - Bo.py": B},
    "name first": {"Ada King - bot.py": WITH_HELPER, "Ada King - helper.py": "", "Bo - bot.py": B},
    "folders": {"Ada King/bot.py": WITH_HELPER, "Ada King/helper.py": "", "Bo/ttt/src/bot.py": B},
    "zips": {
        "Ada King.zip": zipped({"bot.py": WITH_HELPER, "helper.py": ""}),
        "Bo/work.zip": zipped({"work/bot.py": B}),
    },
    "periods": {
        "Period 1/Ada King_11_assignsubmission_file/bot.py": WITH_HELPER,
        "Period 1/Ada King_11_assignsubmission_file/helper.py": "",
        "Period 2.zip": zipped({"Bo_12_458_bot.py": B}),
    },
}
LITTER = ("__MACOSX/Bo/._bot.py", "._bot.py", ".DS_Store", "Thumbs.db", "Desktop.ini", "~$a.docx")
LITTER += ("__pycache__/bot.py", ".venv/bot.py", "venv/lib/bot.py")


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_its_students_with_their_modules_and_no_litter(layout, wrapping):
    files = WRAPPINGS[wrapping](LAYOUTS[layout] | dict.fromkeys(LITTER, C))
    assert rows(files) == ([("Ada King", ["bot.py", "helper.py"]), ("Bo", ["bot.py"])], [])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ada.py": A, "bo.py": B, "bot.py": C}, ["ada", "bo", "bot"]),
        ({"9B/bot.py": A, "9B/bot(1).py": A, "9B/bot (2).py": B}, ["bot", "bot (2)", "bot(1)"]),
        ([("bot.py", A), ("bot.py", B)], ["bot", "bot"]),
        ({"bot.py": A}, ["bot"]),
        ({"9B/Ada/src/bot.py": A, "9B/Ada/src/data/book.txt": ""}, ["Ada"]),
        ({"Ada/bot.py": A, "Ada/tests/test_bot.py": "import bot", "Ada/report.pdf": ""}, ["Ada"]),
        ({"9B/bot.py": A, "9B/Bo/bot.py": B}, ["Bo", "bot"]),
        ({"P1/ada.py": A, "P1/bo.py": B, "P2/cy.py": C, "P2/di.py": A}, ["ada", "bo", "cy", "di"]),
        ({"9B/Ada/bot.py": A, "9B/Bo/bot.py": B, "Cy/bot.py": C}, ["Ada", "Bo", "Cy"]),
        ({"Ada/smart.py": A, "Ada/greedy.py": B, "Bo/bot.py": C}, ["Ada", "Bo"]),
        ({f"{n}/{f}.py": bot(n) for n in "ABC" for f in ("smart", "greedy")}, list("ABC")),
        ({"ada.py": A, "late/bo.py": B, "data/book.txt": ""}, ["ada", "bo"]),
        ({"ada.py": "from Bo.bot import move", "Bo/bot.py": B}, ["ada", "Bo"]),
        ({"ada.py": bot(header="'bo.zip'"), "bo.zip": zipped({"bot.py": B})}, ["ada", "bo"]),
        ({"ada.py": bot(header="import parts.a"), "parts/a.py": "", "bo.txt": B}, ["ada", "bo"]),
        ({"A/x/bot.py": A, "A/y/bot.py": B, "B/bot.py": B, "C/bot.py": C}, ["A", "B", "C"]),
        ({"bot - Sam.py": A, "bot - Sam(1).py": B}, ["Sam", "Sam"]),
        ({"Default group_assignsubmission_file/bot.py": A}, ["Default group"]),
        ({"bot(1).py": bot(header="# Name: Ada"), "helper(1).py": "# Name: Ada"}, ["Ada"]),
        ({"ada.py": A, "test.py": "# Name: Bo", "test_ada.py": "import ada"}, ["ada", "Bo"]),
        ({"ada.py": "from " + "a import " * 100_000, "bo.py": B}, ["ada", "bo"]),
        ({"Ada/bot.py": A, "bo/tools/pyvenv.cfg": "", "bo/tools/lib/x.py": B}, ["Ada", "bo"]),
        ({"bot_2026_10_ada.py": A, "bot_2026_10_bo.py": B}, ["bot_2026_10_ada", "bot_2026_10_bo"]),
        ({"ada.py": A, "ada - Copy.py": B}, ["ada", "ada"]),
        ({unicodedata.normalize("NFD", "José/bot.py"): A, "Bo\\bot.py": B}, ["Bo", "José"]),
    ],
)
def test_who_the_students_are(files, expected):
    assert names(files) == expected


def test_a_student_whose_hand_in_cannot_be_used_keeps_a_row_with_the_cause():
    files = {"Ada/bot.py": A, "Bo/bot.ipynb": "{}", "Cy/essay.docx": "", "Di/": None}
    files |= {"Ed/bot.py.txt": A, "fay.ipynb": "{}", "Gus Lee.docx": "", "hal.zip": "not one"}
    files |= {"Ivy_7_assignsubmission_onlinetext_/onlinetext.html": A, "jo_8_text.html": A}
    files |= {"Kim/bot.py": A + "#" * 10**6, "README.md": "", "rubric.pdf": "", "utils.py": ""}
    causes = {
        "Bo": "notebook",
        "Cy": "not a .py",
        "Di": "no .py",
        "Ed": "rename",
        "fay": "notebook",
    }
    causes |= {"Gus Lee": "not a .py", "hal": "damaged", "Ivy": "no .py", "jo": "no .py"}
    causes |= {"Kim": "over 1 MB"}
    found, others = rows(files)
    assert [name for name, _ in found] == ["Ada", *causes]
    assert all(causes[name] in cause for name, cause in found[1:])
    assert others == ["README.md", "rubric.pdf", "utils.py"]


def test_what_is_outside_the_folder_of_a_students_bot_is_listed():
    files = {"Ada/src/bot.py": A, "Ada/helper.py": "", "Ada/book.txt": "", "Bo/bot.py": B}
    assert rows(files)[1] == ["Ada/book.txt", "Ada/helper.py"]


def test_a_file_that_will_not_run_is_still_a_students_bot():
    files = {"ada.py": "def move(board:\n", "bo.py": "def mvoe(b): pass", "cy.py": "", "di.py": A}
    files |= {"Ed/helper.py": "", "Ed/bot.py": "import helper", "Ed/test_bot.py": "import bot"}
    found, others = rows(files)
    assert [own[0] for _, own in found] == ["ada.py", "bo.py", "cy.py", "di.py", "bot.py"]
    assert others == []


@pytest.mark.parametrize(
    ("meant", "other"),
    [
        ("bot (1).py", "bot.py"),
        ("bot_v10.py", "bot_v9.py"),
        ("bot.py", "old/bot.py"),
        ("bot_final.py", "bot.py"),
        ("smart.py", "starter.py"),
        ("bot.py", "random_player.py"),
        ("bot.py", "bot - Copy.py"),
    ],
)
def test_of_a_students_two_bots_one_is_marked_and_the_other_is_listed(meant, other):
    students, unused = dropped({f"Ada/{meant}": A, f"Ada/{other}": B, "Bo/bot.py": C})
    assert [each["source"] for each in students] == [f"Ada/{meant}", "Bo/bot.py"]
    cause = f"the same student's Ada/{meant} is used instead"
    assert unused == [{"path": f"Ada/{other}", "name": "", "id": "", "cause": cause}]


def test_the_later_of_a_students_uploads_counts_and_data_keeps_the_name_that_the_code_has():
    files = {"ada_1_500_bot-1.py": bot(header="open('book-1.txt'), open('a.json')")}
    files |= {"ada_1_400_bot.py": A, "ada_1_501_book-1.txt": "", "ada_1_502_a-3.json": ""}
    assert rows(files) == ([("ada", ["bot.py", "a.json", "book-1.txt"])], ["ada_1_400_bot.py"])
    twice = {"1.zip": zipped({"ada_1_4_bot.py": A}), "2.zip": zipped({"ada_1_5_bot.py": B})}
    assert rows(twice) == ([("ada", ["bot.py"])], ["1.zip/ada_1_4_bot.py"])


def test_two_students_of_one_name_stay_two_and_a_file_given_twice_counts_once():
    assert names({f"Sam_{n}_assignsubmission_file/bot.py": A for n in (1, 2)}) == ["Sam", "Sam"]
    signed = {f"s{n}.py": bot(n, "# Name: Sam Lee") for n in (1, 2)}
    assert names(signed | {"s3.py": A}) == ["s3", "Sam Lee", "Sam Lee"]
    assert rows([("ada.py", A), ("ada.py", A)]) == ([("ada", ["ada.py"])], [])
    again = dict.fromkeys(("Ada.py", "Ada (1).py"), bot(header="# Name: Ada"))
    assert names(again) == ["Ada"] and len(rows(again)[1]) == 1
    files = {"Ada/bot.py": A, "Bo/bot.py": A, "Cy/bot.ipynb": ""}
    both = {"9B.zip": zipped(files)} | {f"9B/{path}": data for path, data in files.items()}
    assert names(both) == ["Ada", "Bo", "Cy"]


def test_a_student_brings_data_but_no_documents_and_what_is_too_large_is_listed():
    files = {"Ada/bot.py": A, "Ada/data/book.txt": "", "Ada/essay.pdf": bytes(2 * 10**6)}
    files |= {"Bo/bot.py": bot(header="'a.bin'"), "Bo/a.bin": "", "Bo/big.bin": bytes(10**6)}
    files |= {"cy.py": bot(header="'table.bin'"), "table.bin": bytes(10**6), "cy.pdf": ""}
    found, others = rows(files)
    assert dict(found) == {
        "Ada": ["bot.py", "data/book.txt"],
        "Bo": ["bot.py", "a.bin"],
        "cy": ["cy.py"],
    }
    assert others == ["Ada/essay.pdf", "Bo/big.bin", "cy.pdf", "table.bin"]
    assert "1 MB" in dropped(files)[1][3]["cause"]


@pytest.mark.parametrize(
    "header",
    [
        "# Name: Zoë Ñu",
        "#!/usr/bin/env python\n# coding: utf-8\n# Name: Zoë Ñu\n# Assignment: One",
        "#name:Zoë   Ñu",
        "# Student name - Zoë Ñu",
        "# Name: ___Zoë Ñu___   Date: 1 May",
        "#####\n# Student: Zoë Ñu   #\n#####",
        '"""Tic-tac-toe.\n\nAuthor: Zoë Ñu <z@example.org>\n"""',
        "'''Nombre: Zoë Ñu'''",
        '"""\n@author: Zoë Ñu\n"""',
        "# @author Zoë Ñu",
        "import random\n__author__ = 'Zoë Ñu'",
        "# 姓名：Zoë Ñu",
        "# \u200fالاسم: Zoë Ñu",
        "# Schülerin: Zoë Ñu",
        "# Author: Ms Teacher\n# Name: Zoë Ñu",
        "# Name: bot.py\n# By: Zoë Ñu",
        unicodedata.normalize("NFD", "# Name: Zoë Ñu"),
    ],
)
def test_a_header_gives_the_name(header):
    assert names({"x_1_2_bot.py": bot(header=header)}) == ["Zoë Ñu"]


@pytest.mark.parametrize(
    "header",
    [
        *(f"# Name: {blank}" for blank in ("", "____", "...", "your name here", "<name>", "TODO")),
        *("# Name: [First Last]", "# Name: Firstname Lastname", "# Nombre: escribe tu nombre"),
        *("# 姓名：你的名字", "# Name: Dein Name", "# الاسم: اكتب اسمك هنا", "# File name: ttt"),
        *("name = 'Zoë'", "name: str = 'Zoë'", "def f():\n    # name: a square\n    pass"),
        *("# name = input()", "# Author unknown, from the web", "# by = 3"),
    ],
)
def test_a_placeholder_or_code_gives_none(header):
    assert names({"ada.py": bot(header=header)}) == ["ada"]


@pytest.mark.parametrize("line", ["# Name: Ms Teacher", "# Author: Ms Teacher"])
def test_the_name_in_everyones_starter_gives_way_to_the_layout(line):
    files = {f"{name}/bot.py": bot(name, line) for name in ("Ada", "Bo")}
    files |= {"s3/bot.py": bot(header=f"{line}\n# Student: Cy")}
    assert names(files) == ["Ada", "Bo", "Cy"]


def test_a_copied_file_is_still_the_hand_in_of_whoever_copied_it():
    copied = bot(header="# Name: Ada King")
    files = {"kingada_1_4_bot.py": copied, "leebo_2_5_bot.py": copied, "cy_3_6_bot.py": C}
    assert names(files) == ["Ada King", "cy", "leebo"]


@pytest.mark.parametrize(
    ("encoding", "start"),
    [("utf-8-sig", ""), ("utf-16", ""), ("cp1252", "# coding: cp1252\n"), ("cp1252", "")],
)
def test_a_name_and_a_source_are_read_in_any_encoding_that_python_reads(encoding, start):
    data = bot(header=start + "# Name: José").replace("\n", "\r\n").encode(encoding)
    (student,), _ = dropped({"bot.py": data})
    assert student["name"] == "José"
    source = b64decode(student["files"]["bot.py"])
    assert source == data if encoding == "cp1252" and not start else "José\n" in source.decode()


def test_a_name_keeps_its_signs_and_loses_what_would_move_a_terminal():
    files = {"a.py": bot(header="# Name: =1+1 <b>\x1b[2J\u202e"), "b\n" + "o" * 200 + ".py": B}
    files["c.py"] = bot(header="# Name: <img src=x>")
    assert names(files) == ["<img src=x>", "=1+1 <b>[2J", "b " + "o" * 78]


def test_a_large_class_comes_in_batches():
    files = {f"S{n:03}_{n}_assignsubmission_file/bot.py": bot("x" * 2000) for n in range(300)}
    batch = perform("handins.read", request_for({"all.zip": zipped(files)}))
    assert 0 < len(batch["students"]) == 300 - batch["left"] < 150
    assert names(files) == [f"S{n:03}" for n in range(300)]


def test_what_a_word_processor_left_in_the_code_is_mended_as_the_editor_would():
    typed = "def\xa0move(board):  # “as it was”\n    return “b2”\n"
    students, _ = dropped({"Ada/bot.py": typed, "Bo/bot.py": "def move(board):\n\treturn '“'\n"})
    assert [b64decode(each["files"]["bot.py"]).decode() for each in students] == [
        'def move(board):  # “as it was”\n    return "b2"\n',
        "def move(board):\n\treturn '“'\n",
    ]
