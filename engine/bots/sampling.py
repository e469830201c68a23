"""Games against a bot that is started afresh for each, as it is in play."""

from collections.abc import Generator

from engine.bots.lines import Moves
from engine.bots.survey import Survey
from engine.bots.trial import Trial
from engine.rules import other_side
from engine.rules.match import Match

MOST_GAMES = 1000  # for each seat. An opponent has at most 945 ways to play
MOST_SECONDS = 5


def games_lost(
    trial: Trial, survey: Survey, likely: list[Moves]
) -> Generator[None, None, set[Moves]]:
    """First come the lines that it lost in its survey. Raises Broken.

    Then the opponent plays at random, and avoids what it has tried before.
    """
    lost: set[Moves] = set()
    finished: set[Moves] = set()  # openings after which the opponent has tried everything
    seat, end = survey.seat, trial.clock() + MOST_SECONDS
    for moves in likely:
        if (yield from survey.replay(moves)):
            lost.add(moves)
        if lost and trial.clock() > end:
            return lost
    for _ in range(MOST_GAMES):
        match = yield from play(trial, seat, finished)
        if match.result == other_side(seat):
            lost.add(match.moves)
        _mark_finished(match, seat, finished)
        if () in finished or trial.clock() > end:
            break
    return lost


def play(trial: Trial, seat: str, finished: set[Moves]) -> Generator[None, None, Match]:
    """One game. Raises Broken."""
    yield from trial.load(trial.new_seed())
    match = Match(trial.game)
    while not match.result:
        if match.turn == seat:
            match = match.played(trial.ask_in_play(match, None))
            yield
        else:
            cells = _untried(match, finished) or match.legal_moves()
            match = match.played(trial.chance.choice(cells))
    return match


def _untried(match: Match, finished: set[Moves]) -> list[int]:
    return [cell for cell in match.legal_moves() if (*match.moves, cell) not in finished]


def _mark_finished(match: Match, seat: str, finished: set[Moves]) -> None:
    finished.add(match.moves)
    for count in reversed(range(len(match.moves))):
        earlier = match.first(count)
        if earlier.turn != seat and _untried(earlier, finished):
            return
        finished.add(earlier.moves)
