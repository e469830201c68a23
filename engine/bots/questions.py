"""The positions that a bot is checked on, and which moves pass in each.

No check fails a move that is as good as the best. So a slower win passes, and nothing is asked of
a game that is already lost.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from engine.bots.squares import is_large
from engine.chance import Chance
from engine.players import LEARNT_GAMES
from engine.players.foresight import can_win, forced_wins
from engine.players.perfect import WIN, move_values
from engine.rules import Game
from engine.rules.match import Match

if TYPE_CHECKING:
    from engine.rules.game import Position

SAMPLE = 100  # of a big game's positions: for each skill, and as many again from anywhere in a game
_MOST_GAMES = 1000  # to find them in


class Question(NamedTuple):
    match: Match
    right: dict[str, list[int]]  # by each check that applies: the moves that pass, the best first


def questions_of(game: Game) -> Iterator[Question | None]:
    """Every position of 3×3, or else a fixed sample. None is only a moment's rest."""
    return _every_position(game) if game.key in LEARNT_GAMES else _sample(game)


def question_at(match: Match) -> Question:
    right = _solved(match) if match.game.is_small else _foreseen(match)
    moves = match.legal_moves()
    return Question(match, {key: cells for key, cells in right.items() if len(cells) < len(moves)})


def _solved(match: Match) -> dict[str, list[int]]:
    game = match.game
    values = move_values(game, match.position)
    cells = sorted(values, key=lambda cell: -values[cell])

    def above(value: int) -> list[int]:
        return [cell for cell in cells if values[cell] > value]

    if values[cells[0]] < 0:
        return {}
    right = {"unbeatable": above(-1)} if game.key in LEARNT_GAMES else {}
    if values[cells[0]] == WIN - 1:
        return right | {"wins": above(0)}
    loses_now = (1 if game.misere else 2) - WIN  # in Reverse the loser makes the last move
    if right and loses_now + 2 in values.values():
        right["forks"] = above(loses_now + 2)
    return right | {"blocks": above(loses_now)}


def _foreseen(match: Match) -> dict[str, list[int]]:
    game, position = match.game, match.position
    moves = match.legal_moves()
    if is_large(game) and game.sensible_moves(position) == moves:  # no win, and no threat of one
        return {}
    afters = {cell: game.after(position, cell) for cell in moves}
    if wins := forced_wins(game, position, 1):
        later = [c for c in afters if c not in wins and _wins_next(game, afters[c], wins)]
        return {"wins": wins + later}
    safe = [c for c in _pressing_moves(game, position) if not can_win(game, afters[c], 1)]
    if len(safe) == len(afters) or all(can_win(game, afters[cell], 3) for cell in safe):
        return {}
    return {"blocks": safe}


def _pressing_moves(game: Game, position: "Position") -> list[int]:
    """All of them, or on a large board only the wins, or else the blocks, if there are any."""
    return game.sensible_moves(position) if is_large(game) else game.legal_moves(position)


def _wins_next(game: Game, after: "Position", wins: list[int]) -> bool:
    """Whatever the reply. Both sides try the earlier `wins` first, which spares most work."""

    def can_finish(position: "Position") -> bool:
        allowed = (cell for cell in wins if not game.objection(position, cell))
        is_open = any(game.outcome(game.after(position, cell)) == -1 for cell in allowed)
        return is_open or can_win(game, position, 1)

    replies = sorted(_pressing_moves(game, after), key=lambda cell: cell not in wins)
    return bool(replies) and all(can_finish(game.after(after, cell)) for cell in replies)


def _every_position(game: Game) -> Iterator[Question]:
    waiting, seen = [Match(game)], set()
    for match in waiting:  # which grows meanwhile
        yield question_at(match)
        for cell in match.legal_moves():
            position = game.after(match.position, cell)
            if position not in seen and game.outcome(position) is None:
                seen.add(position)
                waiting.append(match.played(cell))


def _sample(game: Game) -> Iterator[Question | None]:
    """From games played at random, which begin with the empty board."""
    chance, seen = Chance(0), {game.start}
    wanted = dict.fromkeys(["", "blocks"] if game.misere else ["", "blocks", "wins"], SAMPLE)
    yield question_at(Match(game))
    for _ in range(_MOST_GAMES):
        matches = [Match(game)]
        while not matches[-1].result:
            matches.append(matches[-1].played(chance.choice(_likely_moves(matches[-1]))))
        # The last few moves are where wins and blocks come up.
        picks = [(chance.choice(matches[:-1]), True), *((each, False) for each in matches[-4:-1])]
        for match, is_from_anywhere in picks:
            # Which kind it is, where that shows at once. Its answers take far longer to find.
            kind = "" if is_from_anywhere else "wins" if can_win(game, match.position, 1) else None
            if match.position not in seen and (kind is None or wanted.get(kind)):
                question = question_at(match)
                kind = "" if is_from_anywhere else next(iter(question.right), None)
                if kind is not None and wanted.get(kind):
                    wanted[kind] -= 1
                    seen.add(match.position)
                    yield question
        if not any(wanted.values()):
            return
        yield None


def _likely_moves(match: Match) -> list[int]:
    """On a large board a win is taken. Chance would miss it so often that nothing but wins would be
    left to ask about."""
    moves = match.game.natural_moves(match.position)
    return (is_large(match.game) and match.game.ending_moves(match.position, moves)) or moves
