"""The arena's table and its announcement, on the headless app."""

import pytest

from tests.support.bots import FIRST, MINIMAX
from tests.support.headless import Browser

TYPO = "def move(board):\n    return bord.legal_moves[0]\n"
NO_LEVELS = "level-easy level-medium level-hard level-best"


def finished(*sources):
    saved = {f"bots/{n}": {"name": n, "source": source} for n, source in zip("ABCD", sources)}
    browser = Browser(saved | {"arena": {"games": 4, "left_out": NO_LEVELS}})
    tab = browser.open("?screen=lab&view=arena")
    browser.run()
    tab.press("screen.run").browser.run()
    return tab


@pytest.mark.parametrize(
    ("sources", "places", "words"),
    [
        ((FIRST, MINIMAX), ["1", "2"], "B is first."),
        ((FIRST, TYPO, FIRST), ["1", "1"], "First place is shared: A, C."),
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
    assert table["counted"] == "Games that count: 4. Distinct ones: 2."
    titles = [row["title"] for row in tab["bouts"]["rows"]]
    assert [title.endswith("does not count") for title in titles] == [False] * 4 + [True] * 6
    tab.reload().browser.run()
    assert tab["standings"] == table
