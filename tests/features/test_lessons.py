"""The guided games, and the offer of them."""

import pytest

from engine.app.board.speech import place_name
from engine.features.lessons.scripts import SCRIPTS
from engine.rules import cell_name, format_moves, parse_cell
from engine.rules.threats import threats_in
from tests.support.headless import Browser, with_streak
from tools.tuning.gomoku.proofs import Prover

QUERIES = {
    "reverse": "?game=4x4&misere=1",
    "vanishing": "?game=vanishing",
    "ultimate": "?game=ultimate",
    "gomoku": "?game=gomoku&level=easy",
}


def offered(tab):
    return tab.view.panels.get("offer", {}).get("lesson")


def follow(tab, name):
    for step in SCRIPTS[name].steps:
        wrong = [c for c in tab.match.legal_moves() if cell_name(tab.match.game, c) != step.move]
        assert bool(tab.marked("data-hint")) == step.is_shown
        before = tab.moves
        star = place_name(tab.match.game, parse_cell(tab.match.game, step.move))
        assert tab.place(wrong[0]).moves == before and f"The star is at {star}" in tab.spoken[-1]
        assert tab.marked("data-hint").keys() == {step.move}
        moves = tab.place(step.move).await_reply().moves
        assert tab.spoken[-1] and (name not in ("reverse", "gomoku") or tab.reload().moves == moves)
    return tab


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_lesson_is_offered_is_won_by_following_it_and_leads_back_to_the_game(name):
    tab = Browser().open(QUERIES[name]).play("b2").await_reply()
    own = tab.moves
    assert offered(tab) == name and not (tab.view.locked or tab.question)
    result = follow(tab.press("lessons.open", name), name)["result"]
    assert (tab["ending"]["outcome"], result["why"]) == ("win", SCRIPTS[name].moral.format(o="O"))
    assert (tab.press("ending.move_on").screen, tab.moves) == ("play", own)
    assert (offered(tab), tab.tally(), tab.app.home.is_practice) == (None, (0, 0, 0), False)


def test_a_lesson_from_learn_leads_to_its_game_and_one_from_the_ladder_back_there():
    tab = follow(Browser().open("?screen=learn").press("lessons.open", "vanishing"), "vanishing")
    assert tab.press("ending.move_on")["matchup"]["title"] == "Vanishing · Medium"
    tab = Browser().open("?screen=challenges&rung=squirrel")
    follow(tab.press("lessons.open", offered(tab)), "ultimate").press("ending.move_on")
    assert tab.address == "?screen=challenges&rung=squirrel"


def test_the_offer_goes_for_good_when_it_is_declined_or_played_past():
    tab = Browser().open("?game=ultimate").press("offer.decline")
    assert offered(tab.reload()) is None and offered(tab.choose("game", "vanishing"))
    assert offered(tab.play("a1 b2 b1 c1 a3 a2").new_game()) is None


def test_nothing_is_offered_for_a_plain_game_or_to_someone_who_has_played():
    assert offered(Browser().open("?game=5x5")) is None
    assert offered(with_streak(1, "ultimate/medium").open("?game=ultimate")) is None


def test_an_address_of_no_lesson_says_so():
    tab = Browser().open("?screen=learn&view=lesson&of=chess")
    assert "no lesson" in tab.notice and "learn" in tab.view.panels
    assert tab.go("?screen=learn&view=lesson&of=ultimate&step=99").match.result == "X"


def test_a_lesson_with_an_opening_counts_its_steps_from_there_and_goes_back_there():
    tab = Browser().open("?screen=learn&view=lesson&of=gomoku")
    assert (tab.moves, tab["guidance"]["number"]) == (SCRIPTS["gomoku"].opening, "Step 1 of 7")
    assert tab.go(tab.address + "&step=7").match.result == "X" and tab.address.endswith("step=7")
    tab.app.board.play_again()
    assert tab.catch_up().moves == SCRIPTS["gomoku"].opening


def test_what_gomokus_lesson_says_is_true():
    whole = Browser().open("?screen=learn&view=lesson&of=gomoku&step=7").match
    game, prover = whole.game, Prover()

    def after(square):
        return whole.first(whole.moves.index(parse_cell(game, square)) + 1)

    def threats(square):
        found = threats_in(game, after(square).position)
        return [(each.side, each.name, format_moves(game, each.marks, " ")) for each in found]

    def sensible(square):
        return format_moves(game, game.sensible_moves(after(square).position), " ")

    assert threats("m10") == threats("n11") == threats("f7") == threats("k7") == []
    assert (threats("j8"), sensible("j8")) == ([("X", "a four", "g8 h8 i8 j8")], "k8")
    assert (threats("k8"), sensible("k8")) == ([("O", "a four", "j7 k8 l9 m10")], "n11")
    assert threats("h7") == [("X", "an open three", "i6 h7 g8")]
    assert (threats("f9"), threats("f6")) == ([("O", "an open three", "f7 f8 f9")], [])
    x, o = after("f9").position
    assert prover.open_fours(o, x) == sum(1 << parse_cell(game, at) for at in ("f6", "f10"))
    assert not prover.run_of_fours(x, o, 9)  # so X has nothing better than to block

    across = ("X", "an open three", "f6 h6 i6")
    assert threats("h6") == [across, ("X", "an open three", "h6 h7 h8")]
    o, x = after("h6").position
    assert all(prover.open_fours(x, o | 1 << reply) for reply in after("h6").legal_moves())
    assert not prover.holds(x, o, 4)  # O's own fours only put it off
    assert threats("h9") == [across]
    assert prover.open_fours(*after("h9").position) == 1 << parse_cell(game, "g6")
    assert (threats("g6")[0], sensible("g6")) == (("X", "an open four", "f6 g6 h6 i6"), "e6 j6")
    assert sensible("j6") == "e6"
