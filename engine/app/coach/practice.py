"""What help costs, and when it is refused."""

from engine.app.coach.guest import Guest
from engine.app.coach.puzzle_table import PuzzleTable
from engine.app.session import Session
from engine.app.table import Table
from engine.rules.symmetry import canonical

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app import Effects

REMOTE = "The coach stays out of remote games. You can review the game when it is over."
NOT_A_GAME = "There is nothing to coach here. Go back to your game first."
OWN_POSITION = "This is the position of your game in progress, so the coach keeps quiet here."


def off_limits(session: Session, table: Table, home: Table) -> str:
    """Why no tool works at `table`, if there is a reason. `home` has the player's own game."""
    if isinstance(table, Guest):
        return ""
    if table is not home:
        return NOT_A_GAME
    return REMOTE if session.settings.opponent == "remote" else ""


def refusal(session: Session, table: Table, home: Table) -> str:
    """Why there can be no advice at `table`, if there is a reason."""
    if not isinstance(table, Guest):
        return off_limits(session, table, home)
    is_serious = session.at_stake or session.settings.opponent == "remote"
    if isinstance(table, PuzzleTable) or not is_serious:
        return ""
    # Otherwise sharing a game with oneself would be a way to get help for nothing.
    own, shown = home.view().match, table.match
    if own.result or not own.moves or own.game is not shown.game:
        return ""
    if len(own.moves) != len(shown.moves):
        return ""
    images = [canonical(match.game.size, match.position)[0] for match in (own, shown)]
    return OWN_POSITION if images[0] == images[1] else ""


def with_help(session: Session, table: Table, give: "Callable[[], Effects]") -> "Effects":
    """Makes the game practice and gives the help, asking first if that is the first streak lost."""
    if isinstance(table, Guest):
        return table.take_help() + give()
    match = session.match

    def take() -> "Effects":
        news = [] if session.practice else [("notice", "This game is now practice.")]
        cost = session.take_help()
        return _one_notice(give() + news + cost)

    def agreed() -> "Effects":
        session.saves.put("coach", "warned", True)
        if session.match.moves[: len(match.moves)] != match.moves or not session.at_stake:
            return []  # the game ended or changed while the question was open
        return take()

    streak = session.scores.all_time(session.settings.slot)["streak"] if session.at_stake else 0
    if streak and session.saves.section("coach").get("warned") is not True:
        return [("coach.ask", streak, agreed)]
    return take()


def _one_notice(effects: "Effects") -> "Effects":
    """The page shows one notice at a time, and a later one would hide the hint."""
    texts = [effect[1] for effect in effects if effect[0] == "notice"]
    others = [effect for effect in effects if effect[0] != "notice"]
    return others + ([("notice", " ".join(texts))] if texts else [])
