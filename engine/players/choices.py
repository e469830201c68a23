"""Every move that a level might make on 3×3, so that its audit needs no sample."""

from engine.players.foresight import look_ahead
from engine.players.levels import top_share
from engine.players.perfect import best_moves
from engine.rules.match import Match


def level_choices(level: str, match: Match) -> list[int]:
    """It mirrors `instant_move`, and a test holds the two together."""
    game, position, moves = match.game, match.position, match.legal_moves()
    if level == "medium":
        return game.sensible_moves(position)
    if level != "hard":
        return best_moves(game, position) if top_share(level) == 100 else moves

    def is_chosen_with_most_luck(lucky: int) -> bool:
        # Chance adds less than 1 to each hunch, so it cannot make up a whole point.
        def rank(cell: int) -> tuple[float, bool]:
            return -game.hunch(position, cell) - (1 if cell == lucky else 0), cell == lucky

        return look_ahead(game, position, sorted(moves, key=rank), game.horizon) == lucky

    return [cell for cell in moves if is_chosen_with_most_luck(cell)]
