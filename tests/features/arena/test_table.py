"""The arena's table and its announcement, on the headless app."""

import pytest

from engine import text
from tests.support.bots import FIRST, MINIMAX
from tests.support.headless import Browser

TYPO = "def move(board):\n    return bord.legal_moves[0]\n"
NO_LEVELS = "level-easy level-medium level-hard level-best"


def started(*sources):
    saved = {f"bots/{n}": {"name": n, "source": source} for n, source in zip("ABCD", sources)}
    browser = Browser(saved | {"arena": {"games": 4, "left_out": NO_LEVELS}})
    tab = browser.open("?screen=lab&view=arena")
    browser.run()
    return tab.press("screen.run")


def finished(*sources):
    tab = started(*sources)
    tab.browser.run()
    assert not tab.browser.lock_queue
    return tab


@pytest.mark.parametrize(
    ("sources", "places", "words"),
    [
        ((FIRST, MINIMAX), ["1", "2"], "B is first."),
        ((FIRST, TYPO, FIRST), ["1a", "1b"], "First place is shared: A, C."),
        ((FIRST, TYPO), [], "No game counts, so nobody is first."),
        ((TYPO, TYPO), [], "No game counts, so nobody is first."),
    ],
    ids=range(4),
)
def test_the_end_says_who_is_first(sources, places, words):
    tab = finished(*sources)
    assert [row["place"] for row in tab["standings"]["rows"]] == places
    assert tab.spoken[-1] == "The arena has finished. " + words


def test_a_bot_that_does_not_run_is_listed_apart_with_its_line_and_still_is_after_a_reload():
    tab = finished(FIRST, TYPO, FIRST)
    table = tab["standings"]
    (apart,) = table["apart"]
    assert (apart["player"], apart["code"]) == ("B", "return bord.legal_moves[0]")
    assert apart["cause"].startswith("On line 2 it raised NameError")
    assert table["counted"] == "Games that count: 4 of the 12 played. Distinct ones: 2."
    rows = tab["bouts"]["rows"]
    titles = [row["title"] for row in rows]
    assert [title.endswith("does not count") for title in titles] == [False] * 4 + [True] * 6
    assert all(row["has_moves"] == (not row["details"].startswith("0")) for row in rows)
    assert {row["has_moves"] != row["is_empty"] for row in rows} == {True}
    tab.reload().browser.run()
    assert tab["standings"] == table


def test_a_stopped_arena_has_no_row_for_a_player_that_it_did_not_reach():
    tab = started(FIRST, MINIMAX, FIRST)
    tab.browser.run(until=lambda: tab["arena-state"]["share"])
    tab.press("screen.run").browser.run()
    table = tab["standings"]
    assert [(row["player"], len(row["cells"])) for row in table["rows"]] == [("C", 2), ("A", 2)]
    assert table["counted"].endswith("with no game that counts: B.")


@pytest.mark.parametrize("end", [lambda tab: tab.close(), lambda tab: tab.press("screen.run")])
def test_another_tab_calls_it_stopped_only_once_it_has_stopped(end):
    tab = started(FIRST, FIRST, FIRST)
    browser = tab.browser
    browser.run(until=lambda: tab["arena-state"]["share"])
    waiting = [entry for entry in browser.queue if entry[0] <= browser.now]
    browser.queue = [entry for entry in browser.queue if entry[0] > browser.now]
    browser.wait(2)  # in which it saves, while its bots think
    other = browser.open(tab.address)
    browser.run()
    assert other["arena-state"]["words"] == "Playing game 2 of 12 in another tab"
    browser.queue += waiting
    end(tab)
    browser.run()
    assert other["arena-state"]["words"] == "Stopped after 1 of 12 games" and not browser.lock_queue


def test_pythons_message_goes_with_the_code_in_a_right_to_left_language(monkeypatch):
    monkeypatch.setattr(text.language, "is_right_to_left", True)
    (apart,) = finished(FIRST, TYPO)["standings"]["apart"]
    assert "NameError" in apart["cause"] and "bord" not in apart["cause"]
    assert apart["code"].startswith("return bord.legal_moves[0]\nNameError: name 'bord'")
