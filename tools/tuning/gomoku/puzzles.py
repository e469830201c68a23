"""Finds Gomoku's puzzles, in games that Medium plays against itself.

A win is counted in the solver's own moves, up to the five. Only puzzles with a short proof are
kept, so that the tests can repeat every one. For a long run of fours, that means that the other
side is about to win too, which is also what makes a quiet move plainly wrong.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from engine.chance import Chance
from engine.rules import game_from_key, replay
from engine.rules.gomoku import cells_of
from engine.rules.match import Match
from engine.search.service import level_move

from ..find_puzzles import MAX_ANSWERS, MAX_LINES, Moves, Puzzle
from .proofs import Prover, TooHard, each

if TYPE_CHECKING:
    from engine.rules.game import Position

GAME = game_from_key("gomoku")
Grade = tuple[int, bool]  # the moves to the win, and whether it needs an open three
# How many puzzles of each, easiest first.
GRADES: dict[Grade, int] = {
    (2, False): 3,
    (3, False): 6,
    (3, True): 4,
    (4, False): 4,
    (4, True): 4,
    (5, False): 3,
    (6, False): 3,
    (7, False): 2,
    (8, False): 1,
}
MOST_POSITIONS = 5000  # in the proof of a whole puzzle
_LONGEST = max(turns for turns, _three in GRADES)
_LONGEST_AT_LEISURE = 4
_MOST_MARKS = 12  # and this many more for each move of the win:
_MARKS_A_TURN = 6


def pack(kept: Iterable[Moves], chance: Chance) -> list[Puzzle]:
    """The `kept` positions come first, so that a change to the levels costs nobody their ticks."""
    found: dict[Grade, list[Puzzle]] = {grade: [] for grade in GRADES}
    for positions in chain(([moves] for moves in kept), _games(chance)):
        wanted = [grade for grade in GRADES if len(found[grade]) < GRADES[grade]]
        if not wanted:
            break
        for moves in positions:
            if graded := puzzle_at(moves, wanted):
                print(f"gomoku: a win in {graded[0][0]}", file=sys.stderr)
                found[graded[0]].append(graded[1])
                break
    by_size = [sorted(each, key=lambda puzzle: len(puzzle.moves)) for each in found.values()]
    return list(chain(*by_size))


def puzzle_at(moves: Moves, wanted: list[Grade]) -> tuple[Grade, Puzzle] | None:
    prover, (mine, theirs) = Prover(MOST_POSITIONS), replay(GAME, moves)
    if prover.fives(mine, theirs) or prover.fives(theirs, mine):
        return None  # having to block would give the answer away
    try:
        grade = _grade(prover, mine, theirs, wanted)
        if not grade or len(moves) > _MOST_MARKS + _MARKS_A_TURN * grade[0]:
            return None
        lines = _solution(prover, mine, theirs, grade[0])
        answers = {line[0] for line in lines}
        if len(answers) > MAX_ANSWERS or len(lines) > MAX_LINES:
            return None
        if _has_a_slower_win(mine, theirs, answers, grade[0]):
            return None
    except TooHard:
        return None
    return grade, Puzzle(moves, lines)


def refutation(prover: Prover, position: "Position", turns: int, key_squares: Moves) -> int:
    """The defender's reply to a move that does not win within `turns` more: a win if there is one,
    and else the most natural of those that hold."""
    theirs, mine = position
    urgent = prover.fives(theirs, mine) or prover.fives(mine, theirs)
    if winning := urgent or prover.open_fours(theirs, mine):
        return cells_of(winning)[0]
    if winning := prover.run_of_fours(theirs, mine, _LONGEST):
        return cells_of(winning)[0]
    return next(
        cell
        for in_haste in (True, False)
        for cell in _replies(prover, mine, theirs, key_squares)
        if not prover.wins(mine, theirs | 1 << cell, turns, in_haste)
    )


def is_spare_four(prover: Prover, position: "Position") -> bool:
    """Whether the last move was a four that, once blocked, leaves a win by more of them."""
    theirs, mine = position
    block = prover.fives(mine, theirs)
    is_forced = block.bit_count() == 1 and not prover.fives(theirs, mine)
    return is_forced and bool(prover.run_of_fours(mine, theirs | block, _LONGEST))


def _games(chance: Chance) -> Iterator[list[Moves]]:
    """The positions of each, from the start."""
    while True:
        match = Match(GAME)
        while not match.result and len(match.moves) < _MOST_MARKS + _MARKS_A_TURN * _LONGEST:
            match = match.played(level_move("medium", match, 0, chance, time.process_time))
        yield [match.moves[:made] for made in range(8, len(match.moves))]


def _grade(prover: Prover, mine: int, theirs: int, wanted: list[Grade]) -> Grade | None:
    has_run = prover.run_of_fours(mine, theirs, _LONGEST)
    is_a_race = prover.run_of_fours(theirs, mine, _LONGEST)
    for turns, needs_three in sorted(wanted):
        if turns > _LONGEST_AT_LEISURE and not is_a_race:
            break
        if needs_three:
            is_won = not has_run and prover.wins(mine, theirs, turns)
        else:
            is_won = bool(has_run and prover.run_of_fours(mine, theirs, turns))
        if is_won:
            is_quicker = prover.run_of_fours(mine, theirs, turns - 1)
            is_quicker = is_quicker or prover.wins(mine, theirs, turns - 1)
            return None if is_quicker else (turns, needs_three)
    return None


def _has_a_slower_win(mine: int, theirs: int, answers: set[int], turns: int) -> bool:
    """That starts with a three and takes one move longer, as far as a short search can tell."""
    prover = Prover(2 * MOST_POSITIONS)
    threes = prover.squares(mine, theirs, 2)[1] & ~prover.fours(mine, theirs)
    others = [cell for cell in cells_of(threes) if cell not in answers]
    try:
        return any(prover.wins_with(mine, theirs, 1 << cell, turns + 1) for cell in others)
    except TooHard:
        return False


def _solution(prover: Prover, mine: int, theirs: int, turns: int) -> list[Moves]:
    lines: list[Moves] = []
    for cell in GAME.legal_moves((mine, theirs)):
        if not prover.wins_with(mine, theirs, 1 << cell, turns):
            continue
        if turns == 1:
            lines.append((cell,))
            continue
        # No quicker win exists, so some defence lasts the distance.
        now = mine | 1 << cell
        replies = _replies(prover, now, theirs)
        reply = next(at for at in replies if not prover.wins(now, theirs | 1 << at, turns - 2))
        rest = _solution(prover, now, theirs | 1 << reply, turns - 1)
        lines += [(cell, reply, *line) for line in rest]
    return lines


def _replies(prover: Prover, mine: int, theirs: int, key_squares: Moves = ()) -> Iterator[int]:
    """Every move of the defender's, the most natural first."""
    yield from cells_of(prover.fives(mine, theirs))
    threatened = prover.open_fours(mine, theirs)
    left = {at: prover.open_fours(mine, theirs | at).bit_count() for at in each(threatened)}
    yield from (move.bit_length() - 1 for move in sorted(left, key=left.__getitem__))
    yield from (cell for cell in key_squares if not (mine | theirs) >> cell & 1)
    yield from cells_of(prover.fours(mine, theirs))
    yield from cells_of(prover.fours(theirs, mine))
    yield from cells_of(prover.squares(mine, theirs, 2)[0])
    yield from GAME.legal_moves((theirs, mine))
