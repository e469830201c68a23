"""Pasting into the editor and opening files, on the headless app."""

import ast
from importlib.util import decode_source

import pytest

from engine.bots.forfeit import MAX_SOURCE
from tests.support.headless import Browser

CURLY, STRAIGHT = "def move(board):\n\treturn “b2”\n", 'def move(board):\n    return "b2"\n'


def after(tab, *action):
    tab.press(*action).browser.run()
    return tab


@pytest.fixture
def tab():
    return Browser().open("?screen=lab&view=bots")


def paste(tab, source):
    return tab.press("screen.paste", source, f"0-{len(source.encode())}")


def source_in(tab):
    tab.browser.run()
    return tab["workbench"]["source"]


def test_a_paste_is_mended_and_after_undo_is_marked(tab):
    assert source_in(paste(tab, CURLY)) == STRAIGHT
    assert tab.spoken == ["Tabs or stray characters were mended."] and not tab["strays"]["words"]
    assert source_in(tab.press("undo")) == CURLY
    assert tab["strays"]["marks"] == "25-28 30-33"


def test_a_clean_paste_is_not_remarked_on(tab):
    assert source_in(paste(tab, STRAIGHT + "# “é”")) == STRAIGHT + "# “é”" and not tab.spoken


def test_what_is_typed_or_saved_is_marked_and_said_once_until_it_is_mended(tab):
    after(after(tab, "screen.edit", CURLY[:-2]), "screen.edit", CURLY)
    assert tab.spoken == ["Line 2 has a character that Python cannot read."]
    assert source_in(tab.reload()) == CURLY and tab["strays"]["words"].startswith("Line 2")
    assert source_in(tab.press("screen.mend")) == STRAIGHT
    assert tab["strays"] == {"marks": "", "words": ""}
    after(tab, "screen.edit", STRAIGHT + "\tpass")
    assert tab["strays"]["words"] == "Line 3 has a tab, among lines with spaces."


def test_typing_while_a_long_paste_is_being_mended_is_kept(tab):
    paste(tab, CURLY * 100)
    assert tab["strays"]["marks"] is None
    assert source_in(tab.press("screen.edit", CURLY * 100 + "x")) == CURLY * 100 + "x"
    assert tab["strays"]["marks"]


def test_mending_never_passes_the_limit(tab):
    full = CURLY + "#" * (MAX_SOURCE - len(CURLY))
    assert source_in(paste(tab, full)) == full and "longer than 50,000" in tab.notice


def test_a_file_is_mended_as_it_opens(tab):
    assert source_in(tab.press("screen.import", ("a.py", CURLY.encode()))) == STRAIGHT
    assert source_in(tab.press("undo")) == CURLY


def saved_file(tab):
    return tab.press("screen.export").asked("Download")[-1].text.encode()


@pytest.mark.parametrize(
    ("head", "text", "encoding"),
    [
        ("# -*- coding: cp1252 -*-", "é€", "cp1252"),
        ("#!/bin/python\r\n# vim: set fileencoding=Latin_1 :", "é", "latin-1"),
        ("\n # coding, coding=windows-1251", "й", "cp1251"),
        ("# coding: iso-8859-1-unix", "é", "latin-1"),
        ("#coding:gbk", "好", "gbk"),
        ("# coding: shift_jis", "表", "shift_jis"),
        ("# coding: cp437", "é", "cp437"),
        ("# coding: latin-1", "é", "utf-8"),
        ("x = 1\n# coding: cp1252", "é", "utf-8"),
        ("#\n#\n# coding: cp1252", "é\ufffd", "utf-8"),
    ],
)
def test_a_file_means_what_it_does_to_python_and_still_does_when_saved(tab, head, text, encoding):
    data = f"{head}\r\nx = '{text}'\r\n".encode(encoding)
    meaning = ast.dump(ast.parse(data))
    assert ast.dump(ast.parse(source_in(after(tab, "screen.import", ("a.py", data))))) == meaning
    assert decode_source(saved_file(tab)) == source_in(tab)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_outranks_an_old_coding_line(tab, encoding):
    data = "\ufeff# coding: cp1252\r'é'".encode(encoding)
    assert source_in(after(tab, "screen.import", ("a.py", data))) == "# coding: utf-8\n'é'"


def test_a_coding_line_that_was_typed_does_not_mislead_from_a_saved_file(tab):
    after(tab, "screen.edit", "# coding: cp1252\n'é'")
    assert decode_source(saved_file(tab)) == "# coding: utf-8\n'é'"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"'\xe9'", "not saved as UTF-8"),
        (b"\xef\xbb\xbf'\xe9'", "not saved as UTF-8"),
        (b"\xff\xfe\x00\xd8a\x00", "not saved as UTF-8"),
        (b"# coding: cp1252\n'\x81'", "no other encoding that fits"),
        (b"# coding: hex\n'\x82'", "no other encoding that fits"),
        ("a".encode("utf-32"), "not text"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(tab, data, cause):
    assert cause in after(tab, "screen.import", ("a.py", data)).notice
    assert len(tab["workbench"]["bots"]) == 1


OLD_FILE = ("old.py", "# coding: cp1252\n'é'".encode("cp1252"))


def test_a_file_that_needs_the_worker_shows_that_and_takes_the_focus_only_from_its_button(tab):
    assert tab.press("screen.import", OLD_FILE)["bot-opening"]["words"] == "Opening old.py…"
    assert source_in(tab).endswith("'é'") and "bot-opening" not in tab.view.panels
    assert tab.asked("Focus")[-1].within == "new-bots"


def test_it_does_not_take_the_place_of_what_is_being_typed(tab):
    tab.press("screen.import", OLD_FILE).press("screen.edit", STRAIGHT).effects.clear()
    assert source_in(tab) == STRAIGHT and not tab.asked("Focus")
    assert tab.notice == "old is now among your bots." and len(tab["workbench"]["bots"]) == 2
