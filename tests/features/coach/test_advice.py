"""Values, hints and reasons: in every 3×3 position against a separate search, and in big games."""

import re
from collections import Counter

import pytest

from engine.app.board.links import link_to
from engine.app.board.values import Value, solved_values
from engine.features.coach.reasons import best_move
from engine.rules import cell_name, game_from_key
from engine.rules.match import Match
from tests.support.coach import (
    board_of,
    completions,
    empties,
    has_line,
    match_of,
    merit,
    mover,
    put,
    true_values,
    unfinished_matches,
)
from tests.support.headless import Browser
from tests.support.searching import ask, random_game

CLASSIC, MISERE = game_from_key("classic"), game_from_key("classic-misere")
PIECES = {"X": "X", "O": "O"}
RESULTS = {1: "win", 0: "draw", -1: "loss"}


def other(mark):
    return "O" if mark == "X" else "X"


def forks(board, mark):
    boards = {cell: put(board, cell, mark) for cell in empties(board)}
    return [
        cell
        for cell, after in boards.items()
        if len(completions(after, mark)) > 1 and not completions(after, other(mark))
    ]


def hints(game):
    """Each position's hint, once it is shown to be a best move, with the true values."""
    for match in unfinished_matches(game):
        board = board_of(match)
        truth = true_values(board, game.misere)
        reason = best_move(match, solved_values(match), PIECES)
        assert merit(truth[reason.cell]) == max(map(merit, truth.values())), board
        is_only = all(value[0] < 0 for cell, value in truth.items() if cell != reason.cell)
        if reason.kind == "holds":
            assert ("only move" in reason.text) == is_only, board
        yield board, reason, truth[reason.cell]


@pytest.mark.parametrize("game", [CLASSIC, MISERE], ids=lambda game: game.key)
def test_every_square_of_every_position_has_its_true_value(game):
    assert len(unfinished_matches(game)) == 4520
    for match in unfinished_matches(game):
        truth = true_values(board_of(match), game.misere)
        shown = {value.cell: value.note(roomy=True) for value in solved_values(match)}
        assert shown.keys() == truth.keys()
        for cell, (result, length) in truth.items():
            shape = {1: "▲ Win", 0: "◆ Draw", -1: "▼ Loss"}[result]
            assert shown[cell].text == f"{shape}\nin {length}"
            assert shown[cell].attributes == {"data-value": RESULTS[result]}
            assert shown[cell].speech.startswith(f"{RESULTS[result]} in {length} move")


def test_every_classic_hint_is_best_and_its_reason_true():
    kinds = Counter()
    for board, reason, (result, length) in hints(CLASSIC):
        me, they = mover(board), other(mover(board))
        after = put(board, reason.cell, me)
        if completions(board, me):
            expected = "wins"
            assert has_line(after, me)
        elif completions(board, they) and "." in after:
            expected = "blocks"
            assert reason.cell in completions(board, they)
            assert ("can still win" in reason.text) == bool(completions(after, they))
            assert ("fork" in reason.text) == (reason.cell in forks(board, me))
        elif forks(board, me):
            expected = "forks"
            assert list(reason.about) == completions(after, me) and length == 3
        elif result == 1:
            expected = "forces"
            if "fork" in reason.text:
                assert list(reason.about) == completions(after, me)
                assert forks(put(after, reason.about[0], they), me)
        elif result == 0 and forks(board, they):
            expected = "stops-fork"
            assert not forks(after, they)
            assert list(reason.about) in ([], completions(after, me))
        else:
            expected = "last" if "." not in after else "holds" if result == 0 else "delays"
        assert reason.kind == expected, board
        kinds[expected] += 1
    assert kinds.total() == 4520
    assert {"wins", "blocks", "forks", "forces", "stops-fork", "holds"} <= kinds.keys()


def test_every_misere_hint_is_best_and_its_reason_true():
    kinds = Counter()
    for board, reason, (result, _) in hints(MISERE):
        me, they = mover(board), other(mover(board))
        after = put(board, reason.cell, me)
        if completions(board, me) == empties(board):
            expected = "cornered"
        elif "." not in after:
            expected = "last"
        elif completions(after, they) == empties(after):
            expected = "traps"
        elif result == 0 and completions(board, me):
            expected = "avoids"
            assert list(reason.about) == completions(board, me) and not has_line(after, me)
        else:
            expected = {1: "forces", 0: "holds", -1: "delays"}[result]
        assert reason.kind == expected, board
        assert not any(word in reason.text for word in ("block", "fork", "wins now"))
        kinds[expected] += 1
    assert kinds.total() == 4520 and len(kinds) == 7


def advise(match):
    verdicts = ask("analyse", match.game, match.moves)["moves"]
    values = [Value(v["cell"], v["value"], v["exact"], v["plies"], v["score"]) for v in verdicts]
    return values, best_move(match, values, {"X": "🐱", "O": "🐶"})


@pytest.mark.parametrize(
    ("key", "moves", "cell", "kind"),
    [
        ("4x4", "a1 a2 b1 b2 c1 c2", "d1", "wins"),
        ("4x4", "a1 a2 b1 b2 c1", "d1", "blocks"),
        ("5x5", "b3 a1 c3 e5", "d3", "forks"),
        ("5x5-line5", "a1 a2 b1 b2 c1 c2 d1", "e1", "blocks"),
    ],
)
def test_bigger_boards_get_the_same_reasons(key, moves, cell, kind):
    match = match_of(game_from_key(key), moves)
    reason = advise(match)[1]
    assert (cell_name(match.game, reason.cell), reason.kind) == (cell, kind)


@pytest.mark.parametrize("key", ["5x5", "4x4-misere", "ultimate"])
def test_an_estimate_is_always_called_one(key):
    game = game_from_key(key)
    moves, exactness = random_game(game, 3), set()
    for count in range(len(moves) - 1, 0, -3):
        values, reason = advise(Match(game, moves[:count]))
        assert "{" not in reason.text
        for value in values:
            note = value.note(roomy=game.size < 9)
            assert note.speech.startswith("estimated") == (note.text[0] in "△◇▽") != value.exact
            exactness.add(value.exact)
    assert exactness == {True, False}


def test_a_hint_that_is_not_proven_says_so_once():
    game, tab, hedges = game_from_key("ultimate"), Browser().open(), []
    for count in (2, 30):
        tab.go(link_to(Match(game, random_game(game, 3)[:count]))).press("coach.hint").searches()
        hedges += re.findall("search|seems|estimate", tab.notice)
    assert hedges == ["seems", "search"]
