"""The one policy on help, whichever feature gives it: what it costs, and when it is refused."""

from engine.app.effects import Confirm
from engine.app.opponents import OPPONENTS
from engine.app.play import PREFIX, Play
from engine.app.settings import slot_settings
from engine.players.levels import NAMED_LEVELS
from engine.rules.symmetry import symmetries
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App
    from engine.app.mode import Mode
    from engine.rules.game import Game
    from engine.rules.match import Match


async def with_help(app: "App", give: "Callable[[], object]") -> None:
    """Has the mode on show pay for help, and gives it. A high price is asked about first."""
    mode, game_id = app.mode, app.mode.game_id
    question = mode.help_question()
    if question:
        if not await Confirm(question[0], question[1], _("Use help")):
            return
        has_price = mode.at_stake or mode.help_question()
        if not (app.mode is mode and mode.game_id == game_id and has_price):
            return  # the game ended or changed while the question was open
    cost = mode.take_help()
    give()
    app.notify(cost)


def own_position_refusal(mode: "Mode") -> str:
    """Without this, sharing a game with oneself would be a way to get help for nothing."""

    def squares(match: "Match") -> "list[tuple[str, int | None]]":
        lifetimes = match.lifetimes()
        return [(mark, lifetimes.get(cell)) for cell, mark in enumerate(match.marks())]

    app, game, shown = mode.app, mode.match.game, squares(mode.match)
    for match in [app.home.match] * app.home.at_stake + _streak_games(app, game):
        if match.game is game and match.turn == mode.match.turn:
            own = squares(match)
            if any([own[cell] for cell in turn] == shown for turn in symmetries(game.size)):
                return _(
                    "This is the position of your game in progress, so the coach keeps quiet here."
                )
    return ""


def _streak_games(app: "App", game: "Game") -> "list[Match]":
    """The games in progress, on show or set aside, that a streak rides on."""
    matches = []
    levels = list(NAMED_LEVELS) + [str(share) for share in range(101)]
    for rival in levels + [opponent.name for opponent in OPPONENTS]:
        slot = game.key + "/" + rival
        if app.saves.get(PREFIX + slot) and app.scores.all_time(slot)["streak"]:
            play = Play(app, slot_settings(slot))
            matches += [play.match] * play.at_stake
    return matches
