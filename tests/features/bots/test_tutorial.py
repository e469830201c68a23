"""The tutorial beside the editor."""

import pytest

from engine.bots.board import board_of
from engine.bots.checks import checks_of
from engine.bots.questions import questions_of
from engine.features.bots.steps import STEPS
from engine.features.bots.store import MAX_BOTS
from engine.rules import cell_name, game_from_key
from tests.support.arena import settled, writing
from tests.support.bots import RAISES

CLASSIC = game_from_key("classic")


@pytest.fixture(scope="module")
def questions():
    return [question for question in questions_of(CLASSIC) if question]


@pytest.mark.parametrize("number", range(len(STEPS) - 1))
def test_each_steps_code_passes_its_check_and_leaves_the_next_to_do(number, questions):
    keys, names = checks_of(CLASSIC), {"print": str}
    assert [step.check for step in STEPS] == [*keys, ""]
    exec(STEPS[number].code(), names)
    failed = set()
    for question in questions:
        square = names["move"](board_of(question.match))
        for key, cells in (question.right | {"legal": question.match.legal_moves()}).items():
            if square not in [cell_name(CLASSIC, cell) for cell in cells]:
                failed.add(key)
    assert [key for key in keys if key in failed][:1] == keys[number + 1 : number + 2]


def test_a_step_gives_its_hint_and_then_its_code_on_request_and_its_place_is_kept():
    tab = writing().press("screen.step", "3")
    shown = [tab["tutorial"]] + [tab.press("screen.step_help")["tutorial"] for _ in range(2)]
    assert [(bool(each["hint"]), each["code"], each["help"]) for each in shown] == [
        (False, "", "Show a hint"),
        (True, "", "Show the code"),
        (True, STEPS[2].code(), ""),
    ]
    assert tab.press("screen.step", "4")["tutorial"]["code"] == ""
    assert tab.press("screen.step", "8").reload()["tutorial"]["place"] == "Step 4 of 7"
    assert "tutorial" not in tab.press("screen.tutorial").reload().view.panels
    assert tab.press("screen.tutorial")["tutorial"]["place"] == "Step 4 of 7"


def test_a_steps_code_never_costs_the_students_own():
    tab = writing(RAISES).press("screen.use_step")
    assert tab["workbench"]["source"] == STEPS[0].code() and "kept as A (2)" in tab.notice
    assert tab.press("undo")["workbench"]["source"] == RAISES
    assert len(tab["workbench"]["bots"]) == 1
    tab.press("screen.use_step").press("screen.step", "2").press("screen.use_step")
    _open, kept = tab["workbench"]["bots"]
    assert tab.press("screen.pick", "bot", kept["value"])["workbench"]["source"] == RAISES
    for _ in range(MAX_BOTS):
        tab.press("screen.add", "random")
    tab.press("screen.edit", "mine").press("screen.use_step")
    assert tab["workbench"]["source"] == "mine" and "no room for a copy" in tab.notice


def test_a_bot_that_only_prints_has_not_made_a_move():
    tab = settled(writing("def move(board):\n    print('b2')").press("screen.audit"))
    assert not tab["tutorial"]["is_done"] and not tab["tutorial"]["suggestion"]
