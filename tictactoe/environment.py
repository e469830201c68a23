"""Every game as a PettingZoo environment. It needs the optional extra `rl`."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from engine.bots.board import Board, board_of, match_of
from engine.bots.squares import game_named
from engine.rules import DRAW, other_side
from engine.rules.catalog import DEFAULT_GAME
from engine.rules.match import Match

Observation = dict[str, Any]  # the arrays "observation" and "action_mask"

_AGENTS = {"X": "player_0", "O": "player_1"}
_RENDER_MODES = ["human", "ansi"]
_SIDES = {agent: side for side, agent in _AGENTS.items()}


def env(game: str = DEFAULT_GAME, render_mode: str | None = None) -> AECEnv[str, Observation, Any]:
    """`player_0` is X, and an action is row * size + column. A win is worth 1, and a loss -1.

    As in PettingZoo's classic games, an illegal action ends the game, with -1 for its player and 0
    for the other. Raises ValueError for an unknown game or render mode.
    """
    guarded = wrappers.TerminateIllegalWrapper(Environment(game, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))


class Environment(AECEnv[str, Observation, Any]):
    """With no wrappers, so that an illegal action raises ValueError."""

    metadata = {
        "name": "tictactoe_games_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, game: str = DEFAULT_GAME, render_mode: str | None = None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be None, 'human' or 'ansi', not {render_mode!r}")
        self.render_mode = render_mode
        self._match = Match(game_named(game))
        self.possible_agents = list(_SIDES)
        squares, shape = self._match.game.size**2, _planes(self._match, "X").shape
        self.action_spaces = {agent: spaces.Discrete(squares) for agent in _SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (squares,), np.int8),
            )
            for agent in _SIDES
        }

    @property
    def board(self) -> Board:
        """The game so far, as a bot would be given it."""
        return board_of(self._match)

    # A copy must share its game with the original, or their boards would never be equal.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_match": self.board}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _match=match_of(state["_match"]))

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """No game has any chance in it, so the seed changes nothing."""
        self._match = Match(self._match.game)
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS[self._match.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        # A numpy integer would overflow in the rules' bitboards.
        self._match = match = self._match.played(operator.index(action))
        self.agent_selection = _AGENTS[match.turn]
        if match.result:
            # A game's limit on moves is one of its rules, so that too is no truncation.
            self.terminations = dict.fromkeys(self.agents, True)
            if match.result != DRAW:
                self.rewards[_AGENTS[match.result]] = 1.0
                self.rewards[_AGENTS[other_side(match.result)]] = -1.0
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self._match.game.size**2, np.int8)
        if _SIDES[agent] == self._match.turn:
            mask[self._match.legal_moves()] = 1
        return {"observation": _planes(self._match, _SIDES[agent]), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return str(self.board)
        if self.render_mode == "human":
            print(self.board, end="\n\n")
        else:
            logger.warn("There is nothing to render: give env() a render_mode.")
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""


def _planes(match: Match, side: str) -> NDArray[np.float32]:
    """The whole position as `side` sees it, by row, column and plane.

    Every game has its marks, the other side's, and a plane of ones if it is to move. One with small
    boards adds those that can be played in, that it has won, and that the other side has. One whose
    marks leave adds those that go at their side's next move, the one after and so on, and then the
    share of the game's moves that have been made.
    """
    game, marks, sides = match.game, match.marks(), (side, other_side(side))
    cells = range(len(marks))
    planes: list[Sequence[float]] = [[mark == each for mark in marks] for each in sides]
    planes.append([match.turn == side] * len(cells))
    if boards := {cell: b for b in game.small_boards(match.position) for cell in b.cells}:
        planes.append([boards[cell].playable for cell in cells])
        planes += [[boards[cell].result == each for cell in cells] for each in sides]
    if game.move_limit:
        lifetimes = game.lifetimes(match.position)
        planes += [[lifetimes.get(cell) == n + 1 for cell in cells] for n in range(game.marks_each)]
        planes.append([len(match.moves) / game.move_limit] * len(cells))
    return np.stack(planes, axis=-1, dtype=np.float32).reshape(game.size, game.size, -1)
