"""OpenSpiel's versions of our games: an oracle for the rules, and its C++ MCTS as a baseline."""

import math
import time
from collections.abc import Sequence
from typing import Any

import pyspiel

from engine.rules import Game
from engine.rules.match import Match
from engine.rules.ultimate import board_of, cell_at, square_of

EXPLORATION = math.sqrt(2)
MEMORY_MB = 2000
_CALIBRATION_SIMULATIONS = 5000
# Playouts shorten as a game goes on, so the last search's rate would sell the next one short.
_RATE_GROWTH = 1.08


class Mirror:
    """One game in OpenSpiel, spoken to in our cell numbers."""

    def __init__(self, game: Game, moves: Sequence[int] = ()) -> None:
        self.ultimate = game.name == "ultimate"
        name = f"mnk(m={game.size},n={game.size},k={game.line})"
        name = f"misere(game={name})" if game.misere else name
        self.game = pyspiel.load_game("ultimate_tic_tac_toe" if self.ultimate else name)
        self.state = self.game.new_initial_state()
        self.target = 0
        for cell in moves:
            self.play(cell)

    def must_pick_board(self) -> bool:
        """OpenSpiel splits a free move in two: the board, then the square."""
        if not self.ultimate:
            return False
        after = self.state.child(self.state.legal_actions()[0])
        return bool(after.current_player() == self.state.current_player())

    def play(self, cell: int) -> None:
        if self.must_pick_board():
            self.state.apply_action(board_of(cell))
        self.target = square_of(cell)
        self.state.apply_action(self.target if self.ultimate else cell)

    def legal_moves(self) -> list[int]:
        actions: list[int] = self.state.legal_actions()
        if not self.ultimate or not actions:
            return actions
        if not self.must_pick_board():
            return [cell_at(self.target, square) for square in actions]
        return sorted(
            cell_at(board, square)
            for board in actions
            for square in self.state.child(board).legal_actions()
        )

    def result(self) -> str | None:
        if not self.state.is_terminal():
            return None
        return {1: "X", 0: "draw", -1: "O"}[round(self.state.returns()[0])]


class MonteCarlo:
    """MCTS with its solver on and one random playout a simulation, limited by a number of
    simulations or by CPU seconds. It gets the whole allowance for each half of a free move."""

    def __init__(self, simulations: int = 0, seconds: float = 0) -> None:
        self.simulations, self.seconds = simulations, seconds
        self.full_searches: list[tuple[int, float]] = []  # simulations and CPU seconds of each
        self._rate = 0.0

    def __call__(self, match: Match, seed: int) -> int:
        mirror = Mirror(match.game, match.moves)
        state, board = mirror.state, mirror.target
        if self.seconds and len(match.moves) < 2:
            self._search(state, _CALIBRATION_SIMULATIONS, seed)
        if mirror.must_pick_board():
            board = self._action(state, seed)
            state = state.child(board)
        action = self._action(state, seed)
        return cell_at(board, action) if mirror.ultimate else action

    def _action(self, state: Any, seed: int) -> int:
        # Its own time limit is wall time, so CPU seconds are turned into simulations instead.
        simulations = self.simulations or round(self._rate * _RATE_GROWTH * self.seconds)
        root, seconds = self._search(state, simulations, seed)
        if root.explore_count == simulations:
            self.full_searches.append((simulations, seconds))
        return int(root.best_child().action)

    def _search(self, state: Any, simulations: int, seed: int) -> tuple[Any, float]:
        playouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(
            state.get_game(), playouts, EXPLORATION, simulations, MEMORY_MB, True, seed, False
        )
        start = time.process_time()
        root = bot.mcts_search(state)
        seconds = time.process_time() - start
        if root.explore_count >= _CALIBRATION_SIMULATIONS and seconds:
            self._rate = root.explore_count / seconds
        return root, seconds
