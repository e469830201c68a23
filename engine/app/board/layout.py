"""What follows from the shape of a board, whichever game is played on it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Game


def is_dense(game: "Game") -> bool:
    """On a phone its squares have no room for a word, or for a gap between them."""
    return game.size > 6


def is_large(game: "Game") -> bool:
    """On a phone its squares are smaller than a finger, and no one key can name a row."""
    return game.size > 9


def layout_of(game: "Game") -> str:
    """The words that the styles go by."""
    squares = "large dense" if is_large(game) else "dense" if is_dense(game) else "roomy"
    return squares + (" nested" if game.small_boards(game.start) else " plain")
