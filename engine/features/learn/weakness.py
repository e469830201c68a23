"""What to work on: the tactic that the player's recent games missed most often."""

from engine.features.coach import function_of
from engine.features.learn.faults import FAULTS
from engine.players.foresight import can_win, forced_wins
from engine.players.perfect import value
from engine.rules.game import Game, MoveError
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.features.learn.panels import Advice
    from engine.features.learn.past_games import PastGame
    from engine.rules.game import Position

RECENT_GAMES = 20

_found: "dict[tuple[str, str, str], list[str]]" = {}


def what_to_work_on(games: "list[PastGame]") -> "Generator[None, None, Advice | None]":
    """None if none of the games is the player's alone."""
    own, faults = [game for game in games if not game.is_between_two], []
    for game in own:
        key = (game.settings.game.key, game.moves, game.side)
        if key not in _found:
            _found[key] = yield from _faults_in(game)
        faults += _found[key]
    if not own:
        return None
    source = ngettext("From your last game", "From your last {count} games", len(own))
    count, _place, (pack, (once, often), button) = max(
        [(faults.count(row[0]), -place, row) for place, row in enumerate(FAULTS)]
    )
    if not count:
        return {
            "source": source,
            "text": _("You missed no simple tactic."),
            "pack": "",
            "button": "",
        }
    return {
        "source": source,
        "text": ngettext(once, often, count),
        "pack": pack.partition("/")[0],
        "button": _(button),
    }


def fault_of(game: Game, position: "Position", cell: int) -> str:
    """The pack that teaches what this move missed, if it missed anything."""
    lapse = function_of(game, "lapse")
    if lapse:  # looking ahead by the plain rules would take too long there
        kind = lapse(game, position, cell)
        return kind and (game.name if kind == "attack" else game.name + "/" + kind)
    legal, after = game.legal_moves(position), game.after(position, cell)
    endings = game.ending_moves(position, legal)
    is_solved = game.is_small and not game.tablebase  # which may not have been downloaded
    is_blunder = is_solved and value(game, position) >= 0 < value(game, after)
    if game.misere:
        return "misere" if is_blunder or (cell in endings and endings != legal) else ""
    if endings:
        return "" if cell in endings else "win"
    if can_win(game, after, 1):
        could_block = any(not can_win(game, game.after(position, c), 1) for c in legal)
        return "block" if could_block else ""
    has_own_pack = game.name in [row[0] for row in FAULTS]
    forks = forced_wins(game, position, 3)
    if forks and cell not in forks:
        return game.name if has_own_pack else "fork"
    if has_own_pack or not is_blunder:
        return ""
    return "stop-fork" if can_win(game, after, 3) else "only-move"


def _faults_in(past: "PastGame") -> "Generator[None, None, list[str]]":
    try:
        match = past.match()
    except MoveError:
        return []
    game, position, faults = match.game, match.game.start, []
    for cell in match.moves:
        if game.turn(position) == past.side:
            faults.append(fault_of(game, position, cell))
            yield
        position = game.after(position, cell)
    return faults
