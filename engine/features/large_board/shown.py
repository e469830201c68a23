"""The large board that is on show, if one is."""

from engine.app.board.layout import is_large

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App


def is_on_show(app: "App") -> bool:
    return app.navigation.has_board and is_large(app.board.match.game)


def state_of(app: "App") -> object:
    """It differs once a square that was chosen may no longer be the one that is wanted."""
    board = app.board
    return app.navigation.here, board, board.game_id, board.match.key, board.is_locked
