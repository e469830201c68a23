"""What the Learn screen says of the player's own game."""

from engine.app.local_game import LocalGame
from engine.app.mode import Mode
from engine.app.pair import Pair
from engine.app.picture import picture_of
from engine.app.play import LAST_GAME
from engine.app.settings import slot_settings
from engine.rules.match import Match
from engine.rules.notation import parse_moves
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import Panel


def game_to_review(app: "App") -> Mode:
    """The one on Play, or until that has begun, the last that was finished."""
    last = app.saves.get(LAST_GAME)
    if app.home.match.has_moved(app.home.side or "X") or not last:
        return app.home
    try:
        settings = slot_settings(str(last.get("slot"))).changed(side=str(last.get("side")))
        match = Match(settings.game, parse_moves(settings.game, str(last.get("moves"))))
    except ValueError:
        return app.home
    game = LocalGame(app, settings, match)
    if settings.opponent.is_machine:
        game.side = settings.side
    else:
        game.pair = Pair(app.saves)
    return game if game.is_over else app.home


def game_panel(game: Mode) -> "Panel":
    count = len(game.match.moves)
    return dict(
        picture_of(game.match),
        has_game=bool(count),
        has_no_game=not count,
        matchup=game.played_settings().title(),
        progress=game.status() + " · " + ngettext("{count} move", "{count} moves", count),
        review=_("Review this game") if game.is_over else _("Review so far"),
        is_at_stake=game.at_stake and game.settings.opponent.is_machine,
    )
