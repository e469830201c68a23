"""The board and its moves in words, for labels and the live region."""

from engine.app.board.layout import is_large
from engine.rules.game import DRAW, Game, SmallBoard, other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.text import N_, _, listed, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View

    Pieces = dict[str, str]

_BY_LIFETIME = {1: N_("{piece} fading"), 2: N_("{piece} next to fade")}
_LIMIT_WARNINGS = (20, 10, 4, 2)  # moves left


def place_name(game: Game, cell: int) -> str:
    """On a large board it is the name that would be typed."""
    if is_large(game):
        return cell_name(game, cell)
    return _("row {row}, column {column}", row=cell // game.size + 1, column=cell % game.size + 1)


def square_labels(view: "View") -> "list[str]":
    match, pieces = view.match, view.pieces
    game, size, names = match.game, match.game.size, _mark_names(view)
    if is_large(game):  # there are too many to translate each one
        endings = {name: listed([" ", name])[1:] for name in set(names)}
        return [cell_name(game, cell) + endings[name] for cell, name in enumerate(names)]
    labels = [
        _(
            "Row {row}, column {column}, {mark}",
            row=cell // size + 1,
            column=cell % size + 1,
            mark=name,
        )
        for cell, name in enumerate(names)
    ]
    for board in game.small_boards(match.position):
        state = _board_state(board, pieces)
        for cell in board.cells:
            labels[cell] = listed([labels[cell], state])
    return labels


def describe_move(match: Match, pieces: "Pieces") -> str:
    """The move that led to `match`, and what it means for the next one."""
    game, cell, piece = match.game, match.moves[-1], pieces[other_side(match.turn)]
    text = _("{piece} played {square}.", piece=piece, square=place_name(game, cell))
    for board in game.small_boards(match.position):
        if board.result and cell in board.cells:
            text = paragraph(text, sentence(_board_state(board, pieces)))
    return paragraph(text, _vanished(match, piece), where_to_play(match), _moves_left(match))


def where_to_play(match: Match) -> str:
    """Nothing, unless there are small boards or the mover has a mark that is about to leave."""
    for cell, lifetime in match.lifetimes().items():
        if lifetime == 1 and match.marks()[cell] == match.turn:
            return _("The mark at {square} vanishes next.", square=place_name(match.game, cell))
    playable = [board for board in match.game.small_boards(match.position) if board.playable]
    if len(playable) == 1:
        return _("Next move in the {board}.", board=playable[0].name)
    return _("Next move in any open board.") if playable else ""


def countdown(match: Match) -> str:
    """Nothing, unless a move limit is near."""
    left = match.game.move_limit - len(match.moves)
    if match.result or not 0 < left <= _LIMIT_WARNINGS[0]:
        return ""
    return ngettext("Draw in {count} move", "Draw in {count} moves", left)


def read_board(view: "View") -> str:
    match, pieces = view.match, view.pieces
    size, names = match.game.size, _mark_names(view)
    parts = []
    for board in match.game.small_boards(match.position):
        state, marks = _board_state(board, pieces), [names[cell] for cell in board.cells]
        held = marks[0] if len(set(marks)) == 1 else listed(marks)
        parts.append(state if board.result else _("{board}: {marks}", board=state, marks=held))
    rows = [listed(names[row * size : (row + 1) * size]) for row in range(size)]
    parts = parts or [_("Row {row}: {marks}", row=n + 1, marks=row) for n, row in enumerate(rows)]
    return paragraph(*map(sentence, parts))


def result_line(match: Match, pieces: "Pieces") -> str:
    """How a finished match ended, between two people."""
    if match.result == DRAW or match.result is None:
        return _("It's a draw")
    winner, loser = pieces[match.result], pieces[other_side(match.result)]
    if match.game.misere:
        return _("{winner} wins: {loser} made a line", winner=winner, loser=loser)
    return _("{winner} wins!", winner=winner)


def _mark_names(view: "View") -> "list[str]":
    empty = _("empty")
    names = [view.pieces.get(mark, empty) for mark in view.marks()]
    for cell, lifetime in view.lifetimes.items():
        if lifetime in _BY_LIFETIME:
            names[cell] = _(_BY_LIFETIME[lifetime], piece=names[cell])
    return names


def _vanished(match: Match, piece: str) -> str:
    if not match.game.move_limit:
        return ""
    before, marks = match.first(len(match.moves) - 1).marks(), match.marks()
    return paragraph(
        *[
            _("{piece} left {square}.", piece=piece, square=place_name(match.game, cell))
            for cell, mark in enumerate(before)
            if mark and not marks[cell]
        ]
    )


def _moves_left(match: Match) -> str:
    is_due = match.game.move_limit - len(match.moves) in _LIMIT_WARNINGS
    return sentence(countdown(match)) if is_due and not match.result else ""


def _board_state(board: SmallBoard, pieces: "Pieces") -> str:
    if board.result == DRAW:
        return _("{board} drawn", board=board.name)
    if board.result:
        return _("{board} won by {piece}", board=board.name, piece=pieces[board.result])
    return _("{board}, playable", board=board.name) if board.playable else board.name
