"""Many games of Ultimate at once, as arrays, played by a network that looks one move ahead."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.search.ultimate import boards, features
from engine.search.ultimate.boards import CLOSED, NINE

Array = NDArray[Any]

FREE = 9  # the target of a free move
RANDOM_MOVE_RATE = 0.04
RANDOM_OPENING_RATE = 0.5
OPENING_MOVES = 4
NOISE = 0.02
TRACE_DECAY = 0.75  # the λ of TD(λ)
_BITS = 1 << np.arange(9)
_BOARDS = np.arange(9)


def _counts(rows: list[Any], width: int) -> Array:
    table = np.zeros((len(rows), width), np.uint8)
    for row, columns in zip(table, rows):
        for column in columns:
            row[column] += 1
    return table


class Tables:
    """The rules and the network's inputs as look-ups. Small boards go by their place in a list."""

    def __init__(self) -> None:
        pairs = [(a, b) for a in range(512) for b in range(512) if not a & b]
        states = sorted({boards.state_of(*pair) for pair in pairs})
        self.number = number = {state: index for index, state in enumerate(states)}
        self.won, self.lost, _ = (number[state] for state in CLOSED)
        self.closed = np.array([state in CLOSED for state in states])
        self.flipped = np.array([number[boards.flipped(state)] for state in states])
        self.empty = (
            np.array([boards.empty_squares(state) for state in states])[:, None] & _BITS > 0
        )
        self.can_take = np.array([boards.winning_squares(state) > 0 for state in states])
        self.after = np.array(
            [
                [
                    number.get(boards.state_of(state & NINE | 1 << at, state >> 9), 0)
                    for at in range(9)
                ]
                for state in states
            ]
        )
        self.finishers = np.array(boards.FINISHERS)
        self.board_facts = _counts([features.board_facts(s) for s in states], features.FACTS)
        self.target_facts = _counts(
            [() if state in CLOSED else features.target_facts(state) for state in states],
            features.FACTS,
        )
        self.large_number = np.zeros((512, 512), np.intp)
        for index, (won, blocked) in enumerate(pairs):
            self.large_number[won, won | blocked] = index
        self.large_inputs = [
            _counts(
                [features.large_board_inputs(side, won, won | blocked) for won, blocked in pairs],
                9 * features.FACTS,
            )
            for side in (0, 1)
        ]

    def large_board(self, small: Array) -> tuple[Array, Array, Array]:
        """The mover's boards, the other player's and the closed ones, as bits."""
        return (small == self.won) @ _BITS, (small == self.lost) @ _BITS, self.closed[small] @ _BITS

    def inputs(self, small: Array, target: Array) -> Array:
        won, lost, closed = self.large_board(small)
        facts = self.board_facts[small]
        sent = np.flatnonzero(target != FREE)
        facts[sent, target[sent]] += self.target_facts[small[sent, target[sent]]]
        facts[target == FREE, features.CENTRE, features.FREE_MOVE] = 1
        rows: Array = facts.reshape(len(small), -1)
        rows += self.large_inputs[0][self.large_number[won, closed]]
        rows += self.large_inputs[1][self.large_number[lost, closed]]
        return rows.astype(np.float32)


class Judge:
    """A network's sums for every state of every board, so that judging a move is a few look-ups."""

    def __init__(self, tables: Tables, weights: Array, signs: Array, floors: Array) -> None:
        self.tables, self.signs, self.floors = tables, signs, floors
        by_board = weights.reshape(9, features.FACTS, -1)
        self.board = tables.board_facts.astype(np.float32) @ by_board
        self.target = tables.target_facts.astype(np.float32) @ by_board
        self.target[:, tables.closed] = by_board[features.CENTRE, features.FREE_MOVE]
        used = [np.flatnonzero(inputs.any(axis=0)) for inputs in tables.large_inputs]
        self.large = [
            inputs[:, columns].astype(np.float32) @ weights[columns]
            for inputs, columns in zip(tables.large_inputs, used)
        ]

    def moves(self, small: Array, target: Array) -> tuple[Array, Array, Array, Array, Array]:
        """Every legal move: its game, the boards and target after it, its value, and whether that
        value is the game's result. A move that lets the opponent win at once counts as the end."""
        tables = self.tables
        allowed = (target[:, None] == _BOARDS) | (target[:, None] == FREE)
        game, board, square = np.nonzero(tables.empty[small] & allowed[:, :, None])
        move = np.arange(len(game))
        theirs = tables.flipped[small]
        after = theirs[game]
        after[move, board] = changed = tables.flipped[tables.after[small[game, board], square]]
        won, lost, closed = tables.large_board(after)
        sent_to = after[move, square]
        free = tables.closed[sent_to]

        sums = self.board[_BOARDS, theirs].sum(axis=1)[game]
        sums -= self.board[board, theirs[game, board]]
        sums += self.board[board, changed]
        sums += self.target[square, sent_to]
        sums += self.large[0][tables.large_number[won, closed]]
        sums += self.large[1][tables.large_number[lost, closed]]
        value = -np.tanh(np.maximum(sums, self.floors, out=sums) @ self.signs)

        reach = np.where(free, NINE, _BITS[square])
        loses = tables.finishers[won] & (tables.can_take[after] @ _BITS) & reach > 0
        drawn = closed == NINE
        value[drawn] = 0
        value[loses] = -1
        # No game here reaches a winning move: it stops a move earlier, at the one that allows it.
        return game, after, np.where(free, FREE, square), value, loses | drawn


def play(judge: Judge, games: int, random: np.random.Generator) -> tuple[Array, Array, Array]:
    """The small boards, target and TD(λ) value for the mover of every position in `games` games."""
    small, target = np.zeros((games, 9), np.intp), np.full(games, FREE)
    turns: list[tuple[Array, ...]] = []
    while len(small):
        game, after, next_target, value, over = judge.moves(small, target)
        firsts = np.searchsorted(game, np.arange(len(small)))
        rate = RANDOM_OPENING_RATE if len(turns) < OPENING_MOVES else RANDOM_MOVE_RATE
        exploring = random.random(len(small)) < rate
        appeal = np.where(exploring[game], over * -1.0, value)
        appeal = appeal + NOISE * random.standard_normal(len(game))
        tops = np.flatnonzero(appeal == np.maximum.reduceat(appeal, firsts)[game])
        chosen = tops[np.searchsorted(game[tops], np.arange(len(small)))]
        best, going_on = np.maximum.reduceat(value, firsts), ~over[chosen]
        turns.append((small, target, best, value[chosen], exploring, going_on))
        small, target = after[chosen[going_on]], next_target[chosen[going_on]]

    returns = [np.zeros(0, np.float32)]
    for _, _, best, expected, exploring, going_on in reversed(turns):
        surprise = np.zeros_like(best)
        surprise[going_on] = -returns[-1] - expected[going_on]
        returns.append(np.clip(best + TRACE_DECAY * surprise * ~exploring, -1, 1))
    return (
        np.concatenate([turn[0] for turn in turns]),
        np.concatenate([turn[1] for turn in turns]),
        np.concatenate(returns[::-1]),
    )
