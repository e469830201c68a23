"""The arena and its knockout, in a game that favours X."""

import csv

from engine.bots.arena import Schedule
from engine.features.learn.exported import arena_moves
from engine.rules import make_game, parse_moves
from engine.rules.openings import openings_of
from engine.rules.symmetry import canonical, symmetries_of
from tests.support.arena import arena_with, exported, settled
from tests.support.bots import FIRST, RAISES

GOMOKU = make_game("gomoku")
LAST = "def move(board):\n    return board.legal_moves[-1]\n"


def test_every_pair_plays_the_same_openings_from_both_sides_and_all_before_any_again():
    count = len(openings_of(GOMOKU))
    plan = Schedule(GOMOKU, 3, 2 * count + 2, 5, True)
    bouts = plan.match_of(1, 2)
    for one, other in zip(bouts[::2], bouts[1::2]):
        assert one.match.key == other.match.key and one.players["X"] == other.players["O"]
    turns = symmetries_of(GOMOKU)
    assert len({canonical(turns, bout.match.position)[0] for bout in bouts[:-2:2]}) == count

    def starts(seed):
        return [bout.match.key for bout in Schedule(GOMOKU, 3, 6, seed, True).match_of(0, 1)]

    assert starts(5) == [bout.match.key for bout in bouts[:6]] != starts(6)


def test_its_games_results_and_knockout_begin_with_openings_that_are_nobodys_moves():
    tab = settled(arena_with([FIRST, LAST, RAISES], game="gomoku").press("screen.run"))
    settled(tab.reload())
    assert tab["arena-state"]["game"] == "Gomoku · Balanced openings"
    assert (len(tab["standings"]["rows"]), len(tab["standings"]["apart"])) == (2, 1)
    lines = exported(tab).lstrip("\ufeff").splitlines()
    rows = list(csv.DictReader(lines))
    (opening,) = {row["opening"] for row in rows}
    assert len(rows) == 6 and all(row["moves"].startswith(opening) for row in rows)
    assert arena_moves(lines[1], GOMOKU) == rows[0]["moves"]
    size = len(parse_moves(GOMOKU, opening))
    assert f"setup={size}" in tab.press("screen.review", "0").address

    settled(tab.open("?screen=lab&view=projector")).browser.wait(0.6)
    assert tab.match.set_up == size and tab.match.played_count <= 1
    settled(tab.press("arena.knockout"))
    first = tab.match
    assert first.moves and not first.has_moved() and "balanced" in tab["knockout"]["note"]
    assert settled(tab.reload()).press("screen.next").match.played_count == 1
    tab.press("screen.skip").press("screen.next")
    assert "Game 2" in tab["projector"]["subtitle"] and tab.match.key == first.key
