"""The board and its moves in words, for labels and the live region."""

from engine.app.match import Match
from engine.rules.game import DRAW, Game, other_side
from engine.rules.ultimate import ANY_BOARD, BOARD_NAMES, Ultimate, board_of, cell_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    Pieces = dict[str, str]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text[-1:] in ".!?…" else ".")


def place_name(game: Game, cell: int) -> str:
    return f"row {cell // game.size + 1}, column {cell % game.size + 1}"


def square_labels(match: Match, pieces: "Pieces") -> "list[str]":
    game = match.game
    labels = [
        f"Row {cell // game.size + 1}, column {cell % game.size + 1}, " + pieces.get(mark, "empty")
        for cell, mark in enumerate(game.marks(match.position))
    ]
    if isinstance(game, Ultimate):
        boards = _board_states(game, match, pieces)
        return [label + ", " + boards[board_of(cell)] for cell, label in enumerate(labels)]
    return labels


def describe_move(match: Match, pieces: "Pieces") -> str:
    """The move that led to `match`, and what it means for the next one."""
    game, cell = match.game, match.moves[-1]
    text = f"{pieces[other_side(match.turn)]} played {place_name(game, cell)}."
    if isinstance(game, Ultimate):
        if game.board_results(match.position)[board_of(cell)]:
            text += " " + sentence(_board_states(game, match, pieces)[board_of(cell)])
        if not match.result:
            text += " " + where_to_play(match)
    return text


def where_to_play(match: Match) -> str:
    """For Ultimate only."""
    target = match.position[5]
    place = "any open board" if target == ANY_BOARD else f"the {BOARD_NAMES[target]} board"
    return f"Next move in {place}."


def read_board(match: Match, pieces: "Pieces") -> str:
    game = match.game
    names = [pieces.get(mark, "empty") for mark in game.marks(match.position)]
    if not isinstance(game, Ultimate):
        rows = [names[start : start + game.size] for start in range(0, len(names), game.size)]
        return " ".join(f"Row {n + 1}: " + ", ".join(row) + "." for n, row in enumerate(rows))
    parts = []
    results = game.board_results(match.position)
    for board, state in enumerate(_board_states(game, match, pieces)):
        squares = [names[cell_at(board, square)] for square in range(9)]
        listed = "empty" if set(squares) == {"empty"} else ", ".join(squares)
        parts.append(sentence(state if results[board] else state + ": " + listed))
    return " ".join(parts)


def result_line(match: Match, pieces: "Pieces") -> str:
    """How a finished match ended, between two people."""
    if match.result == DRAW or match.result is None:
        return "It's a draw"
    if match.game.misere:
        return f"{pieces[match.result]} wins: {pieces[other_side(match.result)]} made a line"
    return f"{pieces[match.result]} wins!"


def _board_states(game: Ultimate, match: Match, pieces: "Pieces") -> "list[str]":
    playable = game.playable_boards(match.position)
    states = []
    for board, result in enumerate(game.board_results(match.position)):
        if result:
            state = " drawn" if result == DRAW else " won by " + pieces[result]
        else:
            state = ", playable" if board in playable else ""
        states.append(BOARD_NAMES[board] + " board" + state)
    return states
