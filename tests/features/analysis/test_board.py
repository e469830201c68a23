"""The analysis board, its variations and its search; and setting up a position."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.board.layout import is_large
from engine.app.board.links import link_to
from engine.app.settings import game_pairs
from engine.features.analysis.feature import SECONDS
from engine.features.analysis.variations import MAX_MOVES, Variations
from engine.rules import format_moves, game_from_key, make_game
from engine.rules.catalog import all_games
from engine.rules.match import Match
from tests.support.coach import board_of
from tests.support.headless import Browser, with_streak
from tests.support.searching import ask, plain_minimax, random_game


def analysing(moves="", key="classic"):
    return Browser().open().press("analysis.open", key).play(moves)


def lines(tab):
    main = format_moves(tab.match.game, tab.app.board.main[-1].moves, " ")
    return [main] + [line["text"] for line in tab["analysis"]["lines"]]


def branched():
    tab = analysing("b2 b1 a1").press("screen.step", "1").play("a1 c3")
    return tab.press("screen.step", "2").play("c1")


def test_it_shows_the_value_the_best_line_the_squares_and_the_graph():
    tab = analysing("b2 b1 a1 c3")
    panel = tab["analysis"]
    assert (panel["label"], panel["lead"]) == ("X wins in 3", 1)
    assert [move["text"] for move in panel["best"]] == ["a3", "c1", "a2"]
    assert tab["scorecard"]["graph"]["curve"] == "M0 50L250 50L500 0L750 0L1000 0"
    assert len(tab.marked("data-value")) == 5 and tab.marked("data-best").keys() == {"a3"}
    assert tab.spoken[-1].endswith("X to play. With best play X wins in 3 moves.")
    assert tab.press("screen.follow", "3").view.status == "X wins!" and not tab.asked("Celebrate")
    assert (tab.tally(), tab.press("coach.undo").moves) == ((0, 0, 0), "b2 b1 a1 c3 a3 c1")


def test_another_move_starts_a_variation_and_a_known_one_does_not():
    tab = branched()
    assert lines(tab) == ["b2 b1 a1", "2. a1 c3", "3. c1"]
    assert tab.press("screen.step", "0").press("screen.step", "last").moves == "b2 a1 c1"
    assert len(lines(tab.press("screen.step", "1").play("b1"))) == 3
    assert tab.press("screen.step", "next").moves == "b2 b1 a1"
    assert tab.press("screen.switch", "1").moves == "b2 a1"
    assert tab.press("screen.line", "2").moves == "b2 a1 c1"
    moves = tab.press("screen.line", "0")["analysis"]["moves"]
    assert [move["text"] for move in moves if move["current"]] == ["2. b1 ??"]


def test_a_variation_can_become_the_main_line_or_be_deleted():
    tab = branched().press("screen.promote")
    assert lines(tab) == ["b2 a1 c1", "3. c3", "2. b1 a1"]
    assert tab.press("screen.delete").question is None and lines(tab)[0] == "b2 a1 c3"
    assert len(lines(tab.press("screen.delete").answer(False))) == 2
    assert lines(tab.press("screen.delete").answer()) == ["b2 b1 a1"]


def test_a_shared_analysis_has_its_variations_and_its_place():
    tab = branched().press("screen.step", "back").press("sharing.share")
    other = Browser().open().press("learn.open", f"Look: {tab['share']['link']}.", "5x5")
    assert (lines(other), other.moves, other.address) == (lines(tab), "b2 a1", tab.address)


def test_a_bad_variation_is_named_and_the_rest_opens():
    tab = Browser().open("?screen=learn&view=analysis&branch=9#moves=b2,b1&lines=1-a1.1-b2")
    assert "Move 2 (b2)" in tab.notice and len(lines(tab)) == 2


@given(st.lists(st.tuples(st.sampled_from("aaapd"), st.lists(st.integers(0, 2), max_size=4))))
def test_variations_are_a_tree_whatever_is_done_to_them(edits):
    game, variations, nodes = make_game("5x5"), Variations(()), {()}
    for kind, choices in edits:
        moves = tuple(3 * depth + choice for depth, choice in enumerate(choices))
        if kind == "a":
            variations.add(moves)
            nodes |= {moves[:count] for count in range(len(moves) + 1)}
        elif moves in nodes and kind == "p":
            variations.promote(variations.through(moves)[0])
        elif moves in nodes and moves:
            variations.delete(moves)
            nodes = {node for node in nodes if node[: len(moves)] != moves}
    assert {line[:n] for line in variations.lines for n in range(len(line) + 1)} == nodes
    assert variations.count() == len(nodes) - 1
    copy = Variations(variations.lines[0])
    copy.read(game, variations.written(game), 0)
    assert copy.lines == variations.lines


def test_a_full_analysis_says_so_and_still_fits_its_address():
    tab = analysing(key="5x5")
    variations = tab.app.board.variations
    for line in list(permutations(range(24), 2)) + [(0, 1, cell) for cell in range(2, 25)]:
        variations.add(line)
    variations.add((0, 2, 1))
    tab.app.board.go_to_line(0, 0)
    assert variations.count() == MAX_MOVES
    assert "holds 600 moves" in tab.play("e5").notice
    assert tab.play("a1").moves == "a1"
    assert tab.reload().app.board.variations.lines == variations.lines


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_game_is_analysed_and_played_on(game):
    moves = random_game(game, 4)[:-2][: 8 if game.size == 9 else 16]
    played = 3 if game.can_be_set_up else len(moves)  # an opening takes long to solve
    place = [("screen", "learn"), ("view", "analysis"), *game_pairs(game)]
    tab = Browser().open(link_to(Match(game, moves, len(moves) - played), place))
    tab.searches()
    assert tab["scorecard"]["graph"]["curve"].count("L") == played and tab["analysis"]["best"]
    marked = len(tab.marked("data-value"))
    assert 0 < marked <= 5 if is_large(game) else marked == len(tab.match.legal_moves())
    assert tab.press("screen.play_on").view.status == "Your turn" and list(tab.match.moves) == moves


def test_a_big_game_deepens_after_the_graph_is_drawn_and_then_rests():
    tab = Browser().open().press("learn.open", "e5 d4", "ultimate")
    assert (tab["analysis"]["search"], tab["analysis"]["label"]) == ("Searching…", "…")
    assert "Looking for" in tab.press("coach.hint").notice
    tab.searches()
    asked = [(len(r.arguments["moves"]), r.arguments["seconds"]) for r in tab.asked("AskWorker")]
    assert asked == [(2, 0.3), (2, 1), (1, 0.3), (0, 0.3)] + [(2, each) for each in SECONDS[2:]]
    assert tab["analysis"]["search"].startswith("An estimate at depth") and tab.marked("data-hint")
    assert "deeper" not in tab["analysis"]["search"] and tab.searches() == 0


def test_leaving_stops_the_search_and_a_failed_one_can_be_retried():
    tab = analysing("e5", "ultimate")
    assert tab.visit("play").searches() == 0
    tab.stillborn = 1
    assert tab.visit("learn").searches() == 0 and "stalled" in tab.view.panels
    assert tab.press("analysis.retry").searches() and "stalled" not in tab.view.panels


@pytest.mark.parametrize("key", ["4x4", "4x4-misere", "4x4-line3", "ultimate"])
def test_a_proven_best_line_is_best_play_to_the_end(key):
    game = game_from_key(key)
    truth = plain_minimax(game)
    for seed in range(5):
        match = Match(game, random_game(game, seed)[: -4 if game.size == 9 else 9])
        for cell in ask("study", game, match.moves, seconds=2)["line"]:
            values = [truth(match.position, each) for each in match.legal_moves()]
            result, plies = truth(match.position, cell)
            assert result * (100 - plies) == max(each * (100 - n) for each, n in values)
            match = match.played(cell)
        assert match.result


def test_more_time_sees_deeper_and_gives_a_longer_line():
    game = make_game("ultimate")
    moves = random_game(game, 7)[:11]
    quick, slow = (ask("study", game, moves, seconds) for seconds in (0.02, 0.6))
    assert slow["depth"] > quick["depth"] and len(slow["line"]) > 3
    assert Match(game, moves + slow["line"]).result is None


def test_it_gives_no_help_with_a_game_that_counts():
    tab = with_streak(2).open().play("b2 a1").press("analysis.open", "classic").play("b2 c3")
    assert "keeps quiet" in tab["analysis"]["search"] and tab["analysis"]["best"] == []
    assert not (
        tab.marked("data-value") or tab.marked("data-best") or "best play" in tab.spoken[-1]
    )
    assert tab.press("screen.follow", "1").play("a1").marked("data-value")


def test_the_last_analysis_waits_and_so_do_the_variations_of_a_review():
    tab = analysing("b2 a1").press("learn.open", "a1 b2 c3 c1 b1 a3", "classic")
    assert tab["navigation"]["heading"] == "Review · Classic" and tab.play("a3")
    assert tab.visit("learn").press("analysis.open", "classic").moves == "b2 a1"
    assert others(tab) == [("Classic", "a1 b2 c3 c1 b1 a3 · 1 variation")]
    assert tab.press("analysis.new").moves == "" and tab.back().moves == "b2 a1"


def others(tab):
    rows = tab.view.panels.get("other-analyses", {"rows": []})["rows"]
    return [(row["title"], row["details"]) for row in rows]


@pytest.mark.parametrize("undo", ["undo", "coach.undo"])
def test_empty_board_and_deleting_a_move_can_be_undone(undo):
    tab = branched()
    before = (lines(tab), tab.address)
    assert tab.press("analysis.new").moves == "" and tab["play"]["can_undo"]
    assert (lines(tab.press(undo)), tab.address, others(tab)) == (*before, [])
    assert (lines(tab.press("screen.delete").press(undo)), tab.address) == before
    tab.press("screen.step", "1").press("screen.delete").answer()
    assert not tab["analysis"]["moves"]
    assert lines(tab.press(undo)) == before[0] and tab.moves == "b2"


WAYS_TO_ANOTHER = {
    "Empty board": [("analysis.new",), ("screen.place", 0)],
    "a set-up": [("analysis.set_up",), ("screen.analyse",)],
    "another game": [("back",), ("analysis.open", "4x4")],
    "a pasted game": [("back",), ("learn.open", "b2 a1", "classic")],
    "a review": [("screen.play_on",), ("coach.review",)],
}


@pytest.mark.parametrize("steps", WAYS_TO_ANOTHER.values(), ids=WAYS_TO_ANOTHER)
def test_no_other_analysis_destroys_this_one_even_after_a_reload(steps):
    tab = branched()
    before = lines(tab)
    for step in steps:
        tab.press(*step)
    assert lines(tab) != before
    assert others(tab.reload()) == [("Classic", "b2 b1 a1 · 2 variations")]
    tab.press("analysis.reopen", tab["other-analyses"]["rows"][0]["link"])
    assert lines(tab) == before and "2 variations" not in str(others(tab))


def test_each_game_keeps_its_own_analysis_even_with_no_storage():
    tab = Browser().open()
    tab.tab_store.refuses = ("read", "write")
    tab.press("analysis.open", "classic").play("b2").press("analysis.open", "4x4").play("a1")
    assert tab.press("analysis.open", "classic").moves == "b2" and others(tab) == [("4×4", "a1")]


def test_a_hint_does_not_wait_on_a_search_that_has_failed():
    tab = Browser().open()
    tab.stillborn = 1
    tab.press("analysis.open", "ultimate").press("coach.hint").searches()
    assert "could not run" in tab.notice and "Looking" not in tab.notice
    assert tab.press("coach.hint").searches() and tab.notice.startswith("Try ")


def setting_up(marks, query=""):
    return Browser().open(f"?screen=learn&view=setup&marks={marks}{query}")


@pytest.mark.parametrize(
    ("marks", "query", "reason"),
    [
        ("O", "", "O has more marks than X, but X goes first."),
        ("XXX-O", "", "X has 2 more marks than O, but they take turns."),
        ("XXXOOO", "", "Both sides have a line, but the game ends at the first."),
        ("XXXOO-O", "", "X has a line, but O moved after it."),
        ("OOOXX-XX", "", "O has a line, but X moved after it."),
        ("XXX-OO-O-O-OXXX", "&game=4x4&line=3", "No one move could have made all of X's lines."),
    ],
)
def test_an_illegal_position_is_shown_with_the_reason(marks, query, reason):
    tab = setting_up(marks, query).press("screen.analyse")
    assert tab["setting-up"]["problem"] == tab.spoken[-1] == reason
    assert "".join(mark or "-" for mark in tab.view.marks()).rstrip("-") == marks


def test_a_position_that_was_set_up_is_the_start_everywhere():
    tab = analysing().press("analysis.set_up").play("a1 b1 b1 b2 c3 c3 c1 c1 c1")
    assert tab.spoken[-1] == "Row 1, column 3: empty. X to play."
    start = "XO..X...O"
    assert board_of(tab.press("screen.analyse").match) == start and not tab["analysis"]["moves"]
    tab.press("screen.play_on").reload()
    assert "no move of yours" in tab.press("coach.undo").notice
    tab.play("c1 a3 b3 a2 c2").press("coach.review").reload()
    assert [move["text"] for move in tab["analysis"]["moves"]][:2] == ["5. c1 ??", "6. a3"]
    assert board_of(tab.press("screen.step", "0").match) == start


def test_reloading_a_set_up_leaves_the_players_own_settings_alone():
    tab = Browser().open("?level=hard&side=O")
    own = tab.app.saves.get("settings")
    tab.go("?screen=learn&view=setup&game=4x4&marks=X").reload()
    assert (tab.match.game.key, tab.app.saves.get("settings")) == ("4x4", own)


def test_marks_being_set_up_survive_clear_and_going_back():
    tab = analysing().press("analysis.set_up").play("a1 b1")
    address = tab.address
    assert not any(tab.press("screen.clear").view.marks())
    assert tab.press("undo").address == address
    assert tab.press("back").press("analysis.set_up").address == address
    assert "marks=----X----" in tab.press("back").play("b2").press("analysis.set_up").address
