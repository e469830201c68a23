"""Hand in, and the name that it puts into a file."""

import ast

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.features.bots.signature import signed
from engine.handins.header import signatures_in
from tests.support.arena import settled, writing
from tests.support.bots import FIRST


def handed_in(tab, name=None):
    tab.press("screen.hand_in")
    if name is not None:
        tab.press("screen.name_student", name)
    download = tab.press("screen.save_file").asked("Download")[-1]
    return download.name, download.text


def test_the_name_is_in_the_file_and_the_editor_and_is_shown_again_until_it_is_changed():
    tab = writing(FIRST)
    assert handed_in(tab) == ("a.py", FIRST)
    name, text = handed_in(tab, " Ada  Lovelace")
    assert (name, text) == ("ada-lovelace.py", "# Name: Ada Lovelace\n" + FIRST)
    assert (tab["workbench"]["source"], tab["hand-in"]["saved"]) == (text, f"Saved as {name}.")
    assert "hand-in" not in tab.visit("play").visit("lab").view.panels
    assert tab.reload().press("screen.hand_in")["hand-in"]["name"] == "Ada Lovelace"
    name, text = handed_in(tab, "李雷")
    assert (name, text) == ("李雷.py", "# Name: 李雷\n" + FIRST)
    assert [each.name for each in signatures_in(text.encode())] == ["李雷"]


def test_marks_that_name_a_line_go_stale_when_the_name_moves_it():
    tab = settled(writing("oops").press("screen.audit"))
    handed_in(tab, "Ada")
    assert tab["checks"]["is_stale"] and tab["workbench"]["line"] == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#!/bin/python\n", "#!/bin/python\n@"),
        ("#!/bin/python\n# coding: utf-8\n", "#!/bin/python\n# coding: utf-8\n@"),
        ("# Name: Bob\n# coding: utf-8\n# Assignment: Old\n", "# coding: utf-8\n@"),
        ("# Week 1\n\n# Name: ____\n", "@# Week 1\n\n"),
        ('"""\n# Name: Bob\n"""\n', '@"""\n# Name: Bob\n"""\n'),
    ],
)
def test_the_header_follows_a_shebang_or_coding_line_and_replaces_an_earlier_one(before, after):
    wanted = after.replace("@", "# Name: Ada\n# Assignment: New\n") + FIRST
    assert signed(before + FIRST, "Ada", "New") == signed(wanted, "Ada", "New") == wanted


@given(st.text(), st.text())
@example("x\nimport os\r\x0c\0\\", "Intro to coding: bots")
@example("cod\u200bing=utf-16", "coding:coding=nonsense")
def test_no_name_or_title_changes_what_the_file_does(name, title):
    file = signed(FIRST, name, title).encode()
    assert ast.dump(ast.parse(file)) == ast.dump(ast.parse(FIRST))
