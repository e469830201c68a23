"""Without this, sharing a game with oneself would be a way to get help for nothing."""

from engine.app.manifest import OPPONENTS
from engine.app.settings import slot_settings
from engine.features.play.own_game import PREFIX, Play
from engine.players.levels import MATCHED, NAMED_LEVELS, RATED_GAMES
from engine.rules.game import count_bits
from engine.rules.symmetry import symmetries_of
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.rules.game import Game
    from engine.rules.match import Match

KEEPS_QUIET = N_("This is the position of your game in progress, so the coach keeps quiet here.")
_LEVELS = list(NAMED_LEVELS) + [MATCHED] + [str(share) for share in range(101)]


def own_position_refusal(app: "App", shown: "Match") -> str:
    """Why there can be no advice, if this is the position of a game that is at stake."""
    return _(KEEPS_QUIET) if own_positions(games_at_stake(app, shown.game), [shown]) else ""


def games_at_stake(app: "App", game: "Game") -> "list[Match]":
    is_on_play = app.home.at_stake and app.home.match.game is game
    return ([app.home.match] if is_on_play else []) + _saved_games(app, game)


def own_positions(stakes: "list[Match]", shown: "list[Match]") -> "list[Match]":
    """Those that are the position of one of these games, however the board is turned."""
    positions = []
    for match in stakes:
        own = _squares(match)
        positions += [[own[cell] for cell in turn] for turn in symmetries_of(match.game)]
    counts = [_marks_and_turn(match) for match in stakes]
    return [
        each for each in shown if _marks_and_turn(each) in counts and _squares(each) in positions
    ]


def _marks_and_turn(match: "Match") -> "tuple[int, str]":
    return count_bits(match.position[0] | match.position[1]), match.turn


def _squares(match: "Match") -> "list[tuple[str, int | None]]":
    lifetimes = match.lifetimes()
    return [(mark, lifetimes.get(cell)) for cell, mark in enumerate(match.marks())]


def _saved_games(app: "App", game: "Game") -> "list[Match]":
    """The games in progress, on show or set aside, that a streak or a rating rides on."""
    matches = []
    start = PREFIX + game.key + "/"
    # A review asks after every event, and to look up each of the hundred levels would slow it.
    for rival in [name[len(start) :] for name in app.saves.names() if name.startswith(start)]:
        if rival not in _LEVELS and rival not in [opponent.name for opponent in OPPONENTS]:
            continue
        slot = game.key + "/" + rival
        is_rated = game.key in RATED_GAMES and rival in _LEVELS
        if app.saves.get(PREFIX + slot) and (is_rated or app.scores.all_time(slot)["streak"]):
            play = Play(app, slot_settings(slot))
            if play.at_stake:
                matches.append(play.match)
    return matches
