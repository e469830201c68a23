"""Marks one bot, in the same way for a student, a class's page and the command line."""

from engine.bots.arena import Bout, Hangs, play_match, schedule
from engine.bots.checks import GAMES_A_LEVEL, LEVELS, POINTS_NEEDED, faulted_check, is_audited
from engine.bots.marks import Marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from engine.bots.client import Bot
    from engine.bots.player import Player
    from engine.rules.game import Game

LEVEL_SECONDS = 60.0  # ample, so that these levels never cut a search short and their games repeat
_MOST_HANGS = 2  # after which its other games count as lost


class _HungError(Exception):
    pass


async def mark(
    bot: "Bot",
    game: "Game",
    level: "Callable[[str, float], Player]",
    progressed: "Callable[[int], object]" = lambda moves: None,
    rest: "Callable[[], Awaitable[None]] | None" = None,
    with_whole_audit: bool = False,
) -> Marks:
    """The bot must have PATIENT_SECONDS, and is closed at the end. `level` makes a level from its
    name and seconds. `progressed` is told how many moves the bot has made so far, and `rest` is as
    in `play_match`. Raises whatever a sandbox does if it cannot start."""
    answers = 0

    def answered(count: int) -> None:
        nonlocal answers
        answers = count
        progressed(count)

    try:
        marks = await bot.sit_exam(game, with_whole_audit, answered)
        if is_audited(game) or "fault" in marks.data:
            return marks
        bouts: "list[Bout]" = []

        def played(bout: Bout) -> None:
            bouts.append(bout)
            answered(answers + len(bout.match.moves) // 2)
            if sum([bool(b.forfeit and b.forfeit.is_grave) for b in bouts]) >= _MOST_HANGS:
                raise _HungError

        try:
            for seed, name in enumerate(LEVELS):
                games = schedule(game, 2, GAMES_A_LEVEL, seed)
                await play_match(games, [bot, level(name, LEVEL_SECONDS)], Hangs(), played, rest)
        except _HungError:
            pass
        return Marks(game, _with_matches(marks.data, bouts))
    finally:
        bot.close()


def _with_matches(data: "Any", bouts: "list[Bout]") -> "Any":
    """The bot is player 0, and the bouts are level after level."""
    for number, name in enumerate(LEVELS):
        own = bouts[number * GAMES_A_LEVEL : (number + 1) * GAMES_A_LEVEL]
        halves = int(2 * sum([bout.score_of(0) for bout in own]))
        check: "dict[str, object]" = {"passed": halves, "tried": 2 * GAMES_A_LEVEL if own else 0}
        lost = [bout for bout in own if bout.score_of(0) == 0]
        if lost and halves < 2 * POINTS_NEEDED[name]:
            check["failure"] = _failure(min(lost, key=lambda bout: len(bout.match.moves)))
        data["checks"][name] = check
    for bout in bouts[::-1]:
        if bout.forfeit:
            data["forfeits"] = True
            data["checks"].setdefault(faulted_check(bout.forfeit), {})["failure"] = _failure(bout)
    return data


def _failure(bout: Bout) -> "dict[str, object]":
    failure: "dict[str, object]" = {"moves": list(bout.match.moves)}
    if bout.forfeit:
        failure["forfeit"] = bout.forfeit.data()
    return failure
