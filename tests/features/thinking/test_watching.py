"""The search that can be watched, against one that is really run, step by step."""

from functools import cache
from itertools import product

import pytest

from engine.features.thinking.drawing import whole_tree
from engine.features.thinking.minimax import Minimax
from engine.features.thinking.moment import Moment, bound_of
from engine.features.thinking.tree import branches
from engine.features.thinking.watch import EXAMPLE
from engine.rules import game_from_key
from engine.rules.match import Match
from engine.work import finish
from tests.support.coach import (
    board_of,
    empties,
    has_line,
    match_of,
    mover,
    put,
    true_values,
    unfinished_matches,
)
from tests.support.headless import Browser, with_streak

CLASSIC, MISERE = game_from_key("classic"), game_from_key("classic-misere")
SWITCHES = list(product((False, True), repeat=3))


def run(board, prunes, steps, alpha=-2, beta=2):
    """The textbook search of Classic, which notes each step down and each step up."""
    steps.append((board, alpha, beta, None))
    arrived, is_max = (alpha, beta), mover(board) == "X"
    value = 1 if has_line(board, "X") else -1 if has_line(board, "O") else 0
    if not value and empties(board):
        value = -2 if is_max else 2
        for cell in empties(board):
            reply = run(put(board, cell, mover(board)), prunes, steps, alpha, beta)
            value = max(value, reply) if is_max else min(value, reply)
            if prunes:
                alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
            if alpha >= beta:
                break
    steps.append((board, *arrived, value))
    return value


@cache
def unpruned(board):
    is_over = has_line(board, "X") or has_line(board, "O")
    return 1 + sum(unpruned(put(board, c, mover(board))) for c in empties(board) * (not is_over))


def root_of(match, *switches):
    search = Minimax(match.game, *switches)
    return search, finish(search.root(match.position))


def watching(query="", moves=""):
    tab = Browser().open(f"?screen=learn&view=search{query}#moves={moves}")
    tab.browser.run()
    return tab


def test_the_counts_from_the_empty_board_are_the_known_ones():
    counts = [root_of(Match(CLASSIC), *switches)[1].visited for switches in SWITCHES]
    assert counts[:5] == [549_946, 58_524, 549_946, 58_524, 18_297]


@pytest.mark.parametrize("game", [CLASSIC, MISERE], ids=lambda game: game.key)
def test_each_switch_lowers_the_count_and_none_changes_a_value(game):
    searches = [Minimax(game, *switches) for switches in SWITCHES]
    plain, mirrored, ordered, both = (finish(s.root(game.start)).visited for s in searches[4:])
    assert both < min(mirrored, ordered) and max(mirrored, ordered) < plain
    for match in unfinished_matches(game)[5::45]:
        truth, sign = true_values(board_of(match), game.misere), 1 if match.turn == "X" else -1
        best = sign * max(result for result, _ in truth.values())
        assert {finish(search.root(match.position)).value for search in searches} == {best}
        for branch in branches(match, {"X": "X", "O": "O"}, set()):
            for_x = sign * truth[match_of(game, branch["moves"]).moves[-1]][0]
            assert branch["score"] == {1: "+1", 0: "0", -1: "−1"}[for_x]


@pytest.mark.parametrize(
    ("moves", "prunes", "stride"), [("", True, 37), ("b2 a1", True, 1), ("b2 a1 c3", False, 1)]
)
def test_every_step_is_what_a_real_search_does_then(moves, prunes, stride):
    match, steps = match_of(CLASSIC, moves), []
    run(board_of(match), prunes, steps)
    search, root = root_of(match, prunes, False, False)
    assert root.last_step == len(steps) - 1
    visits = 0
    for step, (board, alpha, beta, value) in enumerate(steps):
        visits += value is None
        if step % stride == 0:
            moment = Moment(search, root, step)
            node, marks = moment.node, CLASSIC.marks(moment.node.position)
            assert "".join(mark or "." for mark in marks) == board
            assert (node.alpha, node.beta, moment.visited) == (alpha, beta, visits)
            assert not bound_of(node) or node.visited < unpruned(board)
            assert (node.value if moment.is_leaving else None) == value


def test_a_cut_is_greyed_with_its_reason_and_spoken():
    tab = watching(moves=EXAMPLE)
    while not (cut := [node for node in tab["drawing"]["nodes"] if node["state"] == "skipped"]):
        tab.press("screen.step", "next")
    assert tab["watch"]["words"] == (
        "O's b1 backs up −1. X already has 0 elsewhere (α), and can get no more than −1 here (β). "
        "So 1 move is skipped."
    )
    assert tab.spoken[-1].startswith("O's row 1, column 2 backs up −1.")
    assert (cut[0]["label"], cut[0]["step"]) == ("α≥β", tab["watch"]["step"])
    assert tab["drawing"]["windows"][-1]["text"] == "min α=0 ≥ β=−1"
    assert tab.press("screen.step", "last")["watch"]["words"].endswith("a draw, 0. X plays b1.")


def test_the_example_is_drawn_whole_by_every_search_and_no_boards_overlap():
    for switches in SWITCHES:
        assert whole_tree(*root_of(match_of(CLASSIC, EXAMPLE), *switches))
    for tab in (watching("&search=minimax&step=99", EXAMPLE), watching("&mirrors=1&step=9")):
        drawing = tab["drawing"]
        places = sorted((node["level"], node["x"]) for node in drawing["nodes"])
        gaps = [b[1] - a[1] for a, b in zip(places, places[1:]) if a[0] == b[0]]
        assert min(gaps) > 0.99 / drawing["columns"] and all(0 < x < 1 for _, x in places)
        assert [node["current"] for node in drawing["nodes"]].count("step") == 1


def test_switching_starts_again_with_the_new_count():
    tab = watching("&step=50")
    assert (tab["watch"]["total"], tab["watch"]["step"]) == ("18,297", 50)
    assert tab["watch"]["saving"] == "96.7% fewer than plain minimax's 549,946"
    tab.press("screen.switch", "mirrors", "1").press(
        "screen.switch", "search", "minimax"
    ).browser.run()
    assert (tab["watch"]["total"], tab["watch"]["step"]) == ("58,524", 0)
    assert [node["label"] for node in tab["drawing"]["nodes"]][1:5] == ["", "", "=a1", "=b1"]


def test_finishing_a_branch_climbs_one_level_at_a_time():
    tab = watching("&step=3")
    ways = [tab.press("screen.step", "finish")["watch"]["way"] for _ in range(4)]
    assert ways == ["The start" + moves for moves in (" › a1 › b1 › c1", " › a1 › b1", " › a1", "")]
    assert tab["watch"]["is_at_end"] and tab["watch"]["visited"] == "18,297"


def test_it_plays_to_the_end_pauses_and_waits_on_another_screen():
    tab = watching(moves=EXAMPLE).press("screen.play")
    tab.browser.wait(5)
    assert (tab["watch"]["step"], tab["watch"]["play"]) == (2, "Pause")
    tab.visit("play").browser.wait(60)
    assert tab.visit("learn").press("screen.play").reload()["watch"]["step"] == 2
    tab.press("screen.speed", "speed", "fast").press("screen.play").browser.wait(10)
    assert tab["watch"]["is_at_end"] and tab["watch"]["play"] == "Autoplay"


def test_any_position_is_chosen_on_the_board_but_not_that_of_a_game_that_counts():
    tab = with_streak(2).open().play("b2 a1").visit("learn").press("thinking.watch")
    tab.press("thinking.tree").play("b2").press("thinking.watch").browser.run()
    assert tab["watch"]["saving"].endswith("55,505")
    tab.press("back").play("a1").press("thinking.watch").browser.run()
    assert "keeps quiet" in tab["watch"]["words"] and "drawing" not in tab.view.panels


def test_a_finished_game_is_a_tree_of_one():
    tab = watching(moves="a1,a2,b1,b2,c1").press("screen.step", "finish")
    assert (tab["watch"]["total"], tab["watch"]["is_at_end"]) == ("1", True)


def test_a_switch_keeps_the_place_and_empty_board_can_be_undone():
    tab = Browser().open("?screen=learn&view=search&search=alphabeta&step=5#moves=b2,a1,c3,c1")
    tab.browser.run()
    address = tab.address
    for action, step in (
        (("screen.switch", "order", "1"), 0),
        (("screen.switch", "order", ""), 5),
        (("screen.start_from", "empty"), 0),
        (("undo",), 5),
    ):
        tab.press(*action).browser.run()
        assert tab["watch"]["step"] == step
    assert tab.address == address
