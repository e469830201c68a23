"""The one policy on help, whichever feature gives it: what it costs, and when it is refused."""

from engine.app.effects import Confirm
from engine.rules.symmetry import symmetries
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App
    from engine.app.mode import Mode


async def with_help(app: "App", give: "Callable[[], object]") -> None:
    """Has the mode on show pay for help, and gives it. The first streak lost is asked about."""
    mode, game_id = app.mode, app.mode.game_id
    streak = app.scores.all_time(mode.settings.slot)["streak"] if mode.at_stake else 0
    if streak and app.saves.get("coach").get("warned") is not True:
        text = _(
            "Help makes this game practice, and ends your streak just as a new game would. "
            "You will not be asked again."
        )
        if not await Confirm(_("End your streak of {streak}?", streak=streak), text, _("Use help")):
            return
        app.saves.update("coach", {"warned": True})
        if not (app.mode is mode and mode.game_id == game_id and mode.at_stake):
            return  # the game ended or changed while the question was open
    cost = mode.take_help()
    give()
    app.notify(cost)


def own_position_refusal(mode: "Mode") -> str:
    """Without this, sharing a game with oneself would be a way to get help for nothing."""
    home = mode.app.home
    if home.at_stake and home.match.game is mode.match.game and home.match.turn == mode.match.turn:
        own, shown = home.match.marks(), mode.match.marks()
        if any([own[cell] for cell in turn] == shown for turn in symmetries(home.match.game.size)):
            return _(
                "This is the position of your game in progress, so the coach keeps quiet here."
            )
    return ""
