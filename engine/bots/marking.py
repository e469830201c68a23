"""Marks one bot, in the same way for a student, a class's page and the command line."""

from engine.bots.arena import Bout, Hangs, play_match, schedule
from engine.bots.checks import (
    GAMES_A_LEVEL,
    LEVELS,
    POINTS_NEEDED,
    faulted_check,
    is_audited,
    is_hopeless,
)
from engine.bots.marks import Marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Iterator

    from engine.bots.client import Bot
    from engine.bots.player import Player
    from engine.rules.game import Game

LEVEL_SECONDS = 60.0  # ample, so that these levels never cut a search short and their games repeat
_MOST_HANGS = 2  # after which its other games count as lost


async def mark(
    bot: "Bot",
    game: "Game",
    level: "Callable[[str, float], Player]",
    progressed: "Callable[[int], object]" = lambda moves: None,
    rest: "Callable[[], Awaitable[None]] | None" = None,
    with_whole_audit: bool = False,
    so_far: "Callable[[Marks], object]" = lambda marks: None,
) -> Marks:
    """The bot must have PATIENT_SECONDS, and is closed at the end. `level` makes a level from its
    name and seconds. `progressed` is told how many moves the bot has made so far, and `rest` is as
    in `play_match`. `so_far` is given the marks before each match, which may take minutes. Raises
    whatever a sandbox does if it cannot start."""
    answers = 0
    bouts: "list[Bout]" = []  # in which the bot is player 0

    def answered(count: int) -> None:
        nonlocal answers
        answers = count
        progressed(count)

    def played(bout: Bout) -> None:
        bouts.append(bout)
        answered(answers + bout.match.played_count // 2)

    def games_needed(seed: int, points: int) -> "Iterator[Bout]":
        first = len(bouts)
        for bout in schedule(game, 2, GAMES_A_LEVEL, seed, is_balanced=game.favours_x):
            hangs = sum([bool(each.forfeit and each.forfeit.is_grave) for each in bouts])
            if _points_in(bouts[first:]) < points and hangs < _MOST_HANGS:
                yield bout

    try:
        marks = await bot.sit_exam(game, with_whole_audit, answered)
    finally:
        bot.close()
    if is_audited(game) or "fault" in marks.data:
        return marks
    data = marks.data
    for seed, name in enumerate(LEVELS):
        so_far(Marks(game, data))
        first, players = len(bouts), [bot, level(name, LEVEL_SECONDS)]
        await play_match(games_needed(seed, POINTS_NEEDED[name]), players, Hangs(), played, rest)
        data["checks"][name] = _judged(bouts[first:], POINTS_NEEDED[name])
    data["games"] += len(bouts)
    for bout in bouts[::-1]:
        if bout.forfeit:
            data["forfeited"] += int(not is_hopeless(bout.match))
            data["checks"].setdefault(faulted_check(bout.forfeit), {})["failure"] = _failure(bout)
    return Marks(game, data)


def _points_in(bouts: "list[Bout]") -> float:
    return sum([bout.score_of(0) for bout in bouts])


def _judged(bouts: "list[Bout]", points: int) -> "dict[str, object]":
    check: "dict[str, object]" = {"passed": int(2 * _points_in(bouts)), "tried": 2 * len(bouts)}
    lost = [(len(bout.match.moves), n) for n, bout in enumerate(bouts) if not bout.score_of(0)]
    if lost and _points_in(bouts) < points:
        check["failure"] = _failure(bouts[min(lost)[1]])
    return check


def _failure(bout: Bout) -> "dict[str, object]":
    failure: "dict[str, object]" = {"moves": list(bout.match.moves)}
    if bout.forfeit:
        failure["forfeit"] = bout.forfeit.data()
    return failure
