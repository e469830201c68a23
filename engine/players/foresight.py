"""Looking a few moves ahead by the plain rules, as a person does. Both sides' moves count."""

from engine.chance import Chance
from engine.rules.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position


def can_win(game: Game, position: "Position", plies: int) -> bool:
    """Whether the mover can force a win within that many moves."""
    outcome = game.outcome(position)
    if outcome is not None or plies < 1:
        return outcome == 1
    moves = game.legal_moves(position)
    if not game.misere and game.ending_moves(position, moves):
        return True
    is_far = plies > (1 if game.misere else 2)
    return is_far and any(is_lost(game, game.after(position, cell), plies - 1) for cell in moves)


def is_lost(game: Game, position: "Position", plies: int) -> bool:
    """Whether the other side can."""
    outcome = game.outcome(position)
    if outcome is not None or plies < 1:
        return outcome == -1
    moves = game.legal_moves(position)
    return all(can_win(game, game.after(position, cell), plies - 1) for cell in moves)


def forced_wins(game: Game, position: "Position", plies: int) -> "list[int]":
    """Every move that forces a win within `plies` moves, this one included."""
    moves = game.legal_moves(position) if plies > 0 else []
    return [cell for cell in moves if is_lost(game, game.after(position, cell), plies - 1)]


def by_instinct(game: Game, position: "Position", chance: Chance, blur: float = 1) -> "list[int]":
    """The legal moves, those that look best first. Each hunch has up to `blur` added by chance."""
    moves = game.legal_moves(position)
    ranked = sorted(
        [(-game.hunch(position, cell) - blur * chance.random(), cell) for cell in moves]
    )
    return [cell for _rank, cell in ranked]


def look_ahead(game: Game, position: "Position", liked: "list[int]", plies: int) -> int:
    """The quickest win in sight, or else the first of `liked` that has no loss in sight."""
    options = [(cell, game.after(position, cell)) for cell in liked]
    delay = 1 if game.misere else 0  # in Reverse it is the loser's move that ends the game
    for reach in range(delay, plies, 2):
        for cell, after in options:
            if is_lost(game, after, reach):
                return cell
    for reach in range(plies - 1 - (plies + delay) % 2, -1, -2):
        for cell, after in options:
            if not can_win(game, after, reach):
                return cell
    # All is lost, but the opponent may have seen only one of its wins.
    sensible = game.sensible_moves(position)
    return ([cell for cell in liked if cell in sensible] + liked)[0]
