"""Finds puzzles, no two alike under symmetry, each with every right answer.

A puzzle is the moves that lead to it and its solution: every line that the solver may follow, where
each right move meets the defence that holds out longest.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from engine.chance import Chance
from engine.players.foresight import forced_wins
from engine.players.perfect import WIN, move_values
from engine.rules import Game, replay
from engine.rules.game import bits_of
from engine.rules.grid import Grid
from engine.rules.symmetry import symmetries_of, transform
from engine.search.alphabeta import PROOF
from engine.search.root import Timer, root_moves
from engine.search.service import search_for
from engine.search.tree import WIN_AT
from engine.work import finish

if TYPE_CHECKING:
    from engine.rules.game import Position

Moves = tuple[int, ...]

MIN_CHOICES = 4  # with fewer legal moves, guessing is as good as thinking
MAX_ANSWERS = 2
MAX_LINES = 12
_SLOWER_PLIES = 2  # how much further Ultimate is searched for other wins
_MOVES_WEIGHED = 2  # of which a natural player takes the better-looking
_LAST_MOVES = 14  # of a game, that are looked through for a puzzle
_MOST_CHOICES = 17
_MOST_BARREN_GAMES = 20_000


@dataclass(frozen=True)
class Puzzle:
    moves: Moves
    lines: list[Moves]


def shape(game: Game, position: "Position") -> tuple[int, ...]:
    """The same for positions that are turns or mirror images of each other, and only for those."""
    pattern: tuple[int, ...] = (position[0], position[1], bits_of(game.legal_moves(position)))
    ages = sorted(game.lifetimes(position).items(), key=lambda pair: pair[1])
    pattern += tuple(bits_of([c for c, _ in same]) for _, same in groupby(ages, lambda a: a[1]))
    return min(tuple(transform(bits, turn) for bits in pattern) for turn in symmetries_of(game))


def small_puzzles(game: Game, chance: Chance) -> dict[str, list[Puzzle]]:
    """Every one-move puzzle of a 3×3 game by its theme, in random order and orientation."""
    found: dict[str, list[Puzzle]] = {}
    seen = set()
    waiting: list[Moves] = [()]
    while waiting:
        moves = waiting.pop(chance.below(len(waiting)))
        position = replay(game, moves)
        legal = game.legal_moves(position)
        if len(legal) < MIN_CHOICES or shape(game, position) in seen:
            continue
        seen.add(shape(game, position))
        waiting += [(*moves, cell) for cell in legal]
        values = move_values(game, position)
        answers = [cell for cell in legal if values[cell] == max(values.values())]
        theme = _theme(game, position, answers, values[answers[0]])
        if theme and len(answers) < len(legal):
            found.setdefault(theme, []).append(Puzzle(moves, [(cell,) for cell in answers]))
    return {theme: chance.shuffled(puzzles) for theme, puzzles in found.items()}


def _theme(game: Game, position: "Position", answers: list[int], value: int) -> str | None:
    if game.misere:
        legal = game.legal_moves(position)
        is_a_choice = len(legal) - len(game.ending_moves(position, legal)) > 1
        return "misere" if value == 0 and len(answers) == 1 and is_a_choice else None
    passed = (position[1], position[0])
    if value == WIN - 1:
        return "win"
    if forced_wins(game, passed, 1):
        return "block" if value >= 0 else None
    if value:
        return "fork" if value == WIN - 3 else None
    if len(answers) == 1:
        return "only-move"
    # A move that stops the fork but loses later would be right by the task, and yet marked wrong.
    legal = game.legal_moves(position)
    stoppers = [cell for cell in legal if not forced_wins(game, game.after(position, cell), 3)]
    return "stop-fork" if forced_wins(game, passed, 3) and stoppers == answers else None


def forced_win_puzzles(game: Game, plies: int, chance: Chance) -> Iterator[Puzzle]:
    """Without end: positions from casual games where the quickest win takes `plies` moves.

    No other first move wins more slowly. That is proven on the square boards, and holds for the
    next two plies in Ultimate.
    """
    seen = set()
    while True:
        moves = _casual_game(game, chance)
        for count in range(len(moves) - 1, max(len(moves) - 8, 0), -1):
            position = replay(game, moves[:count])
            if _is_puzzle(game, position, plies) and shape(game, position) not in seen:
                lines = _solution(game, position, plies)
                if len(lines) <= MAX_LINES:
                    seen.add(shape(game, position))
                    yield Puzzle(moves[:count], lines)
                    break


def natural_puzzles(game: Game, plies: int, chance: Chance) -> Iterator[Puzzle]:
    """The same, from games between players who also follow their hunches. It ends when they seem
    to have no more."""
    seen, barren = set(), 0
    while barren < _MOST_BARREN_GAMES:
        moves, barren = _casual_game(game, chance, _MOVES_WEIGHED), barren + 1
        last = min(len(moves) - 1, 2 * game.size**2)  # where marks leave, a game can be long
        for count in range(last, max(last - _LAST_MOVES, game.size - 2), -1):
            position = replay(game, moves[:count])
            if len(game.legal_moves(position)) > _MOST_CHOICES or position in seen:
                continue
            seen.add(position)
            if _is_puzzle(game, position, plies):
                lines = _solution(game, position, plies)
                if len(lines) <= MAX_LINES:
                    barren = 0
                    yield Puzzle(moves[:count], lines)
                    break


def refutation(game: Game, position: "Position", plies: int) -> int:
    """The defender's reply to a move that does not win within `plies` more: a win if there is one,
    and else the most natural of those that hold."""
    legal = game.legal_moves(position)
    natural = sorted(legal, key=lambda cell: -game.hunch(position, cell))
    return next(
        reply
        for reply in [c for c in natural if c in game.sensible_moves(position)] + natural
        if (outcome := game.outcome(after := game.after(position, reply))) != 1
        and (plies < 2 or outcome is not None or not _winners_within(game, after)(plies - 1))
    )


def _casual_game(game: Game, chance: Chance, weighed: int = 1) -> Moves:
    position, moves = game.start, []
    while game.outcome(position) is None:
        sensible = game.sensible_moves(position)
        noticed = [chance.choice(sensible) for _ in range(weighed)]
        moves.append(max(noticed, key=partial(game.hunch, position)))
        position = game.after(position, moves[-1])
    return tuple(moves)


def _is_puzzle(game: Game, position: "Position", plies: int) -> bool:
    legal = game.legal_moves(position)
    if len(legal) < MIN_CHOICES and not game.move_limit:  # with six marks there are only three
        return False
    if game.move_limit and len(game.sensible_moves(position)) < len(legal):
        return False  # as below
    can_block = isinstance(game, Grid) and not game.misere
    if can_block and game.ending_moves((position[1], position[0]), legal):
        return False  # having to block would give the answer away
    winners = _winners_within(game, position)
    if winners(plies - 2):
        return False
    answers = winners(plies)
    slower = game.move_limit or (len(legal) if isinstance(game, Grid) else plies + _SLOWER_PLIES)
    return 0 < len(answers) <= MAX_ANSWERS and winners(slower) == answers


def _winners_within(game: Game, position: "Position") -> Callable[[int], list[int]]:
    """By the quick search. The tests check what it finds by the plain rules."""
    if game.is_small:
        values = move_values(game, position)
        return lambda plies: [cell for cell in values if values[cell] >= max(WIN - plies, 1)]
    search = search_for(game)
    moves = finish(root_moves(game, position, search, Timer(float, 0)))

    def winners(plies: int) -> list[int]:
        if plies < 1:
            return []
        win = WIN_AT[min(game.moves_made(position) + plies, game.size**2)]
        won = [move for move in moves if finish(move.search(search, PROOF, win - 1, win)) >= win]
        return sorted(cell for move in won for cell in move.cells)

    return winners


def _solution(game: Game, position: "Position", plies: int) -> list[Moves]:
    lines: list[Moves] = []
    for cell in _winners_within(game, position)(plies):
        after = game.after(position, cell)
        if plies <= 2:  # in Reverse, it is the defender's move that ends the game
            lines.append((cell, *game.legal_moves(after)[:1]))
            continue
        # No quicker win exists, so some defence lasts the distance. A natural one comes first.
        defence = next(
            reply
            for reply in game.sensible_moves(after) + game.legal_moves(after)
            if game.outcome(defended := game.after(after, reply)) is None
            and not _winners_within(game, defended)(plies - 4)
        )
        rest = _solution(game, game.after(after, defence), plies - 2)
        lines += [(cell, defence, *line) for line in rest]
    return lines
