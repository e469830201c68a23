"""A value for every legal move, and the best line, for the coach and the analysis board."""

import math
from collections.abc import Generator
from typing import TYPE_CHECKING

from engine.messages import Verdict
from engine.rules.game import Game
from engine.rules.notation import parse_cells
from engine.search.alphabeta import PROOF, Search
from engine.search.root import (
    MAX_DEPTH,
    STOP,
    Move,
    Timer,
    is_solved_outright,
    move_to,
    root_moves,
    solve,
)
from engine.search.tree import CELL_MASK, DECIDED, WIN, Tree, marks_at_end

if TYPE_CHECKING:
    from engine.rules.game import Position
    from engine.search.root import Work

DEEPENING_SHARE = 0.8  # of the time limit; the rest finds out how long wins and losses take
CLEAR_LEAD = 0.33  # an estimate nearer to zero than this is called a draw
SUREST_ESTIMATE = 0.99


def valued_moves(
    game: Game, position: "Position", search: Search, timer: Timer
) -> Generator[None, None, list[Move]]:
    """Best first."""
    likely = yield from search.tree.shortlist(position)
    moves = yield from root_moves(game, position, search, timer)
    ranks = {cell: rank for rank, cell in enumerate(likely)}
    moves.sort(key=lambda move: min(ranks.get(cell, len(ranks)) for cell in move.cells))
    if is_solved_outright(game):
        yield from timer.run(solve(search, moves), None)
    else:
        yield from timer.run(_deepen(search, moves, range(1, 2)), None)  # so that each has a value
        yield from timer.run(_deepen(search, moves, range(2, MAX_DEPTH)), DEEPENING_SHARE)
        if not search.tree.drops_moves:
            yield from timer.run(_measure_lengths(search, moves), STOP)
    if position == game.start and game.best_openings:
        # Noise can rank the known best below another, though it is worth at least as much.
        known, top = parse_cells(game, game.best_openings), max(move.value for move in moves)
        for move in moves:
            move.value = top + 2 if move.cells[0] in known else move.value
    return sorted(moves, key=lambda move: (-move.value, -move.bonus))


def verdicts_on(game: Game, position: "Position", tree: Tree, moves: list[Move]) -> list[Verdict]:
    marks = game.moves_made(position)
    return [_verdict(game, marks, tree, move, cell) for move in moves for cell in move.cells]


def best_line(
    game: Game, position: "Position", search: Search, timer: Timer, best: Move
) -> Generator[None, None, list[int]]:
    """An exact value's line is proven move by move, and an estimate's is read from the table."""
    line = [best.cells[0]]
    goes_to_the_end = _is_proven(best) if search.tree.drops_moves else best.exact

    def follow(position: "Position", value: int) -> "Work":
        while game.outcome(position) is None and (goes_to_the_end or len(line) < best.depth):
            key, _, _, state = search.tree.node(position)
            entry = search.table.get(key) if state else None
            cell = entry[3][0] & CELL_MASK if entry else None
            if search.tree.drops_moves:
                cell = yield from _next_in_line(game, position, search, value, cell)
            elif best.exact:
                moves = yield from root_moves(game, position, search, timer)
                moves.sort(key=lambda move: (cell not in move.cells, -move.bonus))
                cell = yield from _first_worth(search, moves, value)
            if cell is None:
                return
            line.append(cell)
            position, value = game.after(position, cell), -value

    yield from timer.run(follow(game.after(position, line[0]), -best.value), STOP)
    return line


def _next_in_line(
    game: Game, position: "Position", search: Search, value: int, stored: int | None
) -> Generator[None, None, int | None]:
    """Where the table holds no forced move, nor the way to a win that was seen at a glance."""
    likely = yield from search.tree.shortlist(position)
    if len(likely) == 1 or value <= -DECIDED:
        return (likely or game.legal_moves(position))[0]
    if value < DECIDED:
        return stored
    cells = likely if stored is None else [stored, *likely]
    moves = [move_to([cell], game, position, search) for cell in cells]
    for depth in range(MAX_DEPTH):
        for move in moves:
            move.value = yield from move.search(search, depth, DECIDED - 1, WIN)
            if move.value >= value:
                return move.cells[0]
        yield
        quickest = max(moves, key=lambda move: move.value)
        if quickest.value >= DECIDED:
            return quickest.cells[0]
    return None


def _first_worth(
    search: Search, moves: list[Move], value: int
) -> Generator[None, None, int | None]:
    for move in moves:
        if (yield from move.search(search, PROOF, value - 1, value)) >= value:
            return move.cells[0]
    return None


def _deepen(search: Search, moves: list[Move], depths: range) -> "Work":
    for depth in depths:
        # Estimates from different depths do not compare, so they wait for the end of the pass.
        estimates, best = [], -WIN
        for rank, move in enumerate(moves):
            if not _is_proven(move):
                guesses, lag = search.guesses, search.tree.lag(rank)
                value = yield from move.search(search, max(depth - lag, 0), -WIN, WIN)
                if lag and value > best:  # it must not lead for having been searched less
                    value = yield from move.search(search, depth, -WIN, WIN)
                move.exact = search.guesses == guesses
                if move.exact or abs(value) >= DECIDED:
                    move.value = value
                else:
                    estimates.append((move, value))
                yield
            best = max(best, move.value if _is_proven(move) else value)
        if not estimates:
            return
        for move, value in estimates:
            move.value = value
        for move in moves:
            move.depth = depth + 1
        moves.sort(key=lambda move: -move.value)  # since the lag goes by rank


def _measure_lengths(search: Search, moves: list[Move]) -> "Work":
    """The first win that a search proves may not be the shortest."""
    for move in sorted(moves, key=lambda move: -abs(move.value)):
        if _is_proven(move) and not move.exact:
            window = (move.value - 1, WIN) if move.value > 0 else (-WIN, move.value + 1)
            move.value = yield from move.search(search, PROOF, *window)
            move.exact = True


def _is_proven(move: Move) -> bool:
    return move.exact or abs(move.value) >= DECIDED


def _verdict(game: Game, marks: int, tree: Tree, move: Move, cell: int) -> Verdict:
    plies = None
    if not _is_proven(move):
        score = round(SUREST_ESTIMATE * math.tanh(move.value / tree.scale), 3)
    elif move.value:
        score = math.copysign(1, move.value)
        plies = marks_at_end(move.value) - marks if move.exact else None
    else:
        score = 0.0
        plies = game.size**2 - marks if tree.draws_fill_the_board else None
    value = "win" if score > CLEAR_LEAD else "loss" if score < -CLEAR_LEAD else "draw"
    return {"cell": cell, "value": value, "exact": _is_proven(move), "plies": plies, "score": score}
