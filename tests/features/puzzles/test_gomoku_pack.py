"""Gomoku's pack, proven without engine/search/, and the prover checked by the plain rules."""

from itertools import groupby

import pytest

from engine.chance import Chance
from engine.features.puzzles.packs import all_puzzles
from engine.features.puzzles.refutation import stored_reply
from engine.rules import cell_name
from engine.rules.game import bits_of
from engine.rules.gomoku import FULL, Gomoku, cells_of, fives
from engine.rules.match import Match
from tests.support.headless import Browser
from tests.support.puzzles import accepted, images, stages, turns_of, wins_with
from tools.checkout import ROOT
from tools.site.bundles import with_imports
from tools.tuning.gomoku.proofs import Prover
from tools.tuning.gomoku.puzzles import GRADES, puzzle_at

PACK = [puzzle for puzzle in all_puzzles() if puzzle.pack == "gomoku"]


def opened(puzzle):
    return Browser().open("?screen=challenges&puzzle=" + puzzle.id)


@pytest.mark.slow
def test_each_takes_as_long_as_it_says_accepts_just_the_winning_moves_and_refutes_the_rest():
    grades = []
    for puzzle in PACK:
        prover, start, turns = Prover(), puzzle.start(), turns_of(puzzle)
        game, lines = start.game, puzzle.lines()
        assert all(Match(game, line).result == start.turn for line in lines)
        assert len({len(line) for line in lines}) == 1
        for match, left in stages(puzzle):
            (mine, theirs), made = match.position, len(match.moves)
            right = {line[made] for line in lines if line[:made] == match.moves}
            assert not prover.wins(mine, theirs, left - 1)  # so the defence was the best
            assert all(prover.wins_with(mine, theirs, 1 << cell, left) for cell in right)
            for cell in set(match.legal_moves()) - right:
                (reply, still_wins), now = stored_reply(puzzle, match, cell), mine | 1 << cell
                assert (
                    not (now | theirs) >> reply & 1 and not prover.fives(mine, theirs) >> cell & 1
                )
                has_lost = prover.fives(theirs, now) >> reply & 1
                assert has_lost or not prover.wins(now, theirs | 1 << reply, left - 1)
                assert not still_wins or prover.run_of_fours(now, theirs | 1 << reply, 8)
        grades.append((turns, not prover.run_of_fours(*start.position, 8)))
    assert [(grade, len(list(same))) for grade, same in groupby(grades)] == list(GRADES.items())
    assert len({min(images(puzzle.start())) for puzzle in PACK}) == 30


def test_the_prover_shares_nothing_with_the_search():
    files = with_imports([ROOT / "tools/tuning/gomoku/proofs.py"])
    assert len(files) > 1 and not [file for file in files if "search" in file.parts[-3:]]


@pytest.mark.slow
def test_the_prover_agrees_with_the_plain_rules_where_few_squares_are_free():
    class Walled(Gomoku):
        name = "walled"

        def legal_moves(self, position):
            return [] if self.outcome(position) else [c for c in free if not sum(position) >> c & 1]

    class WalledProver(Prover):
        def squares(self, mine, theirs, marks):
            return super().squares(mine, theirs | wall, marks)

    wins, chance = 0, Chance(1)
    for puzzle in PACK[:24:2]:
        (mine, theirs), turns = puzzle.start().position, turns_of(puzzle)
        needed = set(puzzle.lines()[0][len(puzzle.start().moves) :])
        near = cells_of(Prover().fours(theirs, mine)) + cells_of(Prover().fours(mine, theirs))
        others = sorted(set(near) - needed) + cells_of(Prover().squares(mine, theirs, 2)[1])
        free = sorted(needed | set(chance.shuffled(others[:6])[: max(9 - len(needed), 2)]))
        game, wall = Walled(), FULL ^ (mine | theirs | bits_of(free))
        found = [cell for cell in free if WalledProver().wins_with(mine, theirs, 1 << cell, turns)]
        assert found == [cell for cell in free if wins_with(game, (mine, theirs), cell, turns)]
        wins += len(found)
        wins_with.cache_clear()
    assert wins > 3


def test_the_pack_is_what_the_generator_writes():
    for puzzle in (PACK[0], PACK[3]):
        moves = puzzle.start().moves
        _grade, found = puzzle_at(moves, list(GRADES))
        assert [moves + line for line in found.lines] == puzzle.lines()


def test_the_screen_accepts_just_the_right_moves():
    board = opened(PACK[0]).app.board
    assert accepted(board, PACK[0].start()) == sorted({line[-3] for line in PACK[0].lines()})


def test_a_spare_four_is_blocked_and_said_to_be_slower():
    puzzle, cell = next(
        (puzzle, cell)
        for puzzle in PACK
        for cell in cells_of(Prover().fours(*puzzle.start().position))
        if cell // 15 >= 9 and stored_reply(puzzle, puzzle.start(), cell)[1]  # a name like h10
    )
    tab, tried = opened(puzzle).place(cell), puzzle.start().played(cell)
    (block,) = fives(*tried.position[::-1])
    assert tab.notice == (
        f"That is a four, but {tried.turn} blocks it at {cell_name(tried.game, block)}. "
        "You can still win, but there was a quicker way."
    )


def test_a_quiet_move_is_shown_what_it_allows():
    assert "has time to block at" in opened(PACK[0]).place("a1").notice
    tab = opened(PACK[-1]).place("a1")
    assert ", and that is an open four." in tab.notice and not tab.asked("AskWorker")
    ends = fives(*tab.match.position[::-1])
    assert tab.marked("data-about").keys() == {cell_name(tab.match.game, end) for end in ends}
