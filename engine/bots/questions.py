"""The positions that a bot is checked on, and which moves pass in each.

No check fails a move that is as good as the best. So a slower win passes, and nothing is asked of
a game that is already lost.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from engine.chance import Chance
from engine.players import LEARNT_GAMES
from engine.players.foresight import can_win, forced_wins
from engine.players.perfect import WIN, move_values
from engine.rules import Game
from engine.rules.game import imported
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
    if game.key in LEARNT_GAMES:
        return _every_position(game)
    return _own_sample(game) if game.questions else _sample(game)


def question_at(match: Match) -> Question:
    game = match.game
    if game.questions:
        right = imported(game.questions).right_moves(game, match.position)
    else:
        right = _solved(match) if game.is_small else _foreseen(match)
    moves = match.legal_moves()
    return Question(match, {key: cells for key, cells in right.items() if len(cells) < len(moves)})


def casual_move(match: Match, chance: Chance) -> int:
    """A random one, unless the game has its own `questions`."""
    game = match.game
    if not game.questions:
        return chance.choice(game.natural_moves(match.position))
    cell: int = imported(game.questions).casual_move(game, match.position, chance)
    return cell


def _casual_game(game: Game, chance: Chance) -> list[Match]:
    """As it stood before each move."""
    matches = [Match(game)]
    while not matches[-1].result:
        matches.append(matches[-1].played(casual_move(matches[-1], chance)))
    return matches[:-1]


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
    afters = {cell: game.after(position, cell) for cell in match.legal_moves()}
    if wins := forced_wins(game, position, 1):
        later = [c for c in afters if c not in wins and _wins_next(game, afters[c], wins)]
        return {"wins": wins + later}
    safe = [cell for cell in afters if not can_win(game, afters[cell], 1)]
    if len(safe) == len(afters) or all(can_win(game, afters[cell], 3) for cell in safe):
        return {}
    return {"blocks": safe}


def _wins_next(game: Game, after: "Position", wins: list[int]) -> bool:
    """Whatever the reply. Both sides try the earlier `wins` first, which spares most work."""

    def can_finish(position: "Position") -> bool:
        allowed = (cell for cell in wins if not game.objection(position, cell))
        is_open = any(game.outcome(game.after(position, cell)) == -1 for cell in allowed)
        return is_open or can_win(game, position, 1)

    replies = sorted(game.legal_moves(after), key=lambda cell: cell not in wins)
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
        matches = _casual_game(game, chance)
        # The last few moves are where wins and blocks come up.
        picks = [(chance.choice(matches), True), *((each, False) for each in matches[-3:])]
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


def _own_sample(game: Game) -> Iterator[Question | None]:
    """In a game with its own `questions`. No game gives two of a kind, as they would be alike."""
    chance, seen = Chance(0), {game.start}
    wanted = dict.fromkeys(["", "wins", "blocks", "forks"], SAMPLE)
    yield question_at(Match(game))
    for _ in range(_MOST_GAMES):
        kinds = {kind for kind, count in wanted.items() if count}
        if not kinds:
            return
        for match in chance.shuffled(_casual_game(game, chance)):
            if kinds and match.position not in seen:
                question = question_at(match)
                if (kind := next(iter(question.right), "")) in kinds:
                    kinds.remove(kind)
                    wanted[kind] -= 1
                    seen.add(match.position)
                    yield question
        yield None
