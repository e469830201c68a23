"""A bot's marks as the list that its author and its teacher both see."""

from engine.app.board.picture import SHAPES, centre_of, picture_of
from engine.bots.forfeit import ILLEGAL_SQUARE
from engine.features.bots.blame import cause_of, code_of
from engine.rules.game import MoveError
from engine.rules.match import Match
from engine.rules.notation import cell_name, format_moves, parse_cell
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.marks import Check, Failure, Marks
    from engine.features.bots import panels
    from engine.rules.game import Game

_TILE = "m-4.3 -4.3h8.6v8.6h-8.6z"
_TICK = "m-2.4 0.2l1.7 1.8l3.1 -3.8"
_MOST_MOVES_LISTED = 12


def checklist(
    marks: "Marks", counted: "list[str]", printed: "dict[str, str] | None" = None
) -> "list[panels.CheckRow]":
    """Rows for the template `check-row`. `printed` has what the bot printed on each check's board.

    The screen must have `on_watch_check(key)`, for a game that the bot lost.
    """
    first = marks.next_check(counted)
    return [
        _row(check, check is first, (printed or {}).get(check.key, ""))
        for check in marks.checks
        if check.key in counted
    ]


def lost_game(marks: "Marks", key: str) -> "tuple[Match, str] | None":
    """The game that fails that check, if a whole one does, and the side that the bot had."""
    for check in marks.checks:
        failure = check.failure
        if check.key == key and failure and failure.match and _is_lost_game(failure):
            return failure.match, failure.side
    return None


def _is_lost_game(failure: "Failure") -> bool:
    return not failure.forfeit and failure.played is None


def _row(check: "Check", is_open: bool, output: str) -> "panels.CheckRow":
    failure = check.failure
    forfeit = failure.forfeit if failure else None
    if check.is_passed:
        state, result = "passed", _("Passed")
    elif check.is_tried:
        state, result = "failed", _("Failed")
    else:
        state, result = "untried", check.tally()
    return {
        "key": check.key,
        "title": check.title(),
        "state": state,
        "result": result,
        "share": _("{n}%", n=check.share) if check.is_tried else "",
        "is_open": is_open,
        "tally": check.tally(),
        "has_board": bool(failure and failure.match),
        "board": _board(check.game, failure),
        "problem": sentence(cause_of(forfeit)) if forfeit else check.problem(),
        "where": _where(failure) if failure else "",
        "code": code_of(forfeit),
        "advice": check.advice(),
        "can_watch": bool(failure and _is_lost_game(failure)),
        "output": output,
    }


def _where(failure: "Failure") -> str:
    match = failure.match
    if not match or _is_lost_game(failure):
        return ""
    if not match.moves:
        return _("It was X, on the empty board.")
    moves = format_moves(match.game, match.moves, " ")
    if match.result:
        return _("It was learning from the game {moves}.", moves=moves)
    if len(match.moves) > _MOST_MOVES_LISTED:
        return _("It was playing {side}, at move {n}.", side=match.turn, n=len(match.moves) + 1)
    return _("It was playing {side}, after the moves {moves}.", side=match.turn, moves=moves)


def _board(game: "Game", failure: "Failure | None") -> "panels.FailingBoard":
    match = failure.match if failure and failure.match else Match(game)
    played, better = (failure.played, failure.better) if failure else (None, None)
    refused = _refused_cell(game, failure) if failure else None
    boards = game.small_boards(match.position)
    playable = [] if all(each.playable for each in boards) else [b for b in boards if b.playable]

    def drawn(cell: "int | None", shape: str) -> str:
        return "" if cell is None else "M" + centre_of(game.size, cell) + shape

    return {
        "size": game.size,
        "columns": [{"name": cell_name(game, n)[0]} for n in range(game.size)],
        "rows": [{"name": cell_name(game, n * game.size)[1:]} for n in range(game.size)],
        "picture": picture_of(match, whole=True),
        "playable_path": "".join([drawn(b.cells[0], "m-5 -5h30v30h-30z") for b in playable]),
        "wrong_path": drawn(played, _TILE) + drawn(refused, _TILE),
        "played_path": drawn(played, SHAPES[match.turn]),
        "better_path": drawn(better, _TILE),
        "tick_path": drawn(better, _TICK),
    }


def _refused_cell(game: "Game", failure: "Failure") -> "int | None":
    """The square that it answered with, where the rules do not allow that one."""
    forfeit = failure.forfeit
    try:
        is_refused = forfeit and forfeit.kind in ILLEGAL_SQUARE
        return parse_cell(game, forfeit.detail.strip("'")) if forfeit and is_refused else None
    except MoveError:
        return None
