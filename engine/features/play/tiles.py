"""The picture tiles that choose a game, with its line length and Reverse."""

from engine.app.board.picture import picture_of
from engine.app.view import choices
from engine.rules.catalog import all_games, game_from_key, make_game
from engine.rules.game import Game
from engine.rules.match import Match
from engine.rules.notation import parse_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.panels import Picture
    from engine.features.play import panels


class Tiles:
    """For one opening of a sheet. `prefix` keeps its controls' names apart from another's."""

    def __init__(self, games: "list[Game] | None" = None, prefix: str = "") -> None:
        self._games, self._prefix = games or all_games(), prefix
        self._variants: "dict[str, Game]" = {}  # as each was left, by its name

    def leave(self, game: Game) -> None:
        self._variants[game.name] = game

    def pressed(self, key: str, before: "Game | None") -> Game:
        """A tile with options takes Reverse from the game before, and the rest as it was left."""
        tile = game_from_key(key)
        if not self._has_options(tile):
            return tile
        left = self._variants.get(tile.name, tile)
        misere = (before if before and before.line_lengths else left).misere
        return make_game(tile.name, left.line, misere)

    def panel(self, chosen: "Game | None") -> "panels.Tiles":
        lines = [(str(n), str(n)) for n in chosen.line_lengths] if chosen else []
        return {
            "games": [self._tile(game, chosen) for game in self._games if self._has_tile(game)],
            "has_options": bool(chosen and self._has_options(chosen)),
            "lines": choices(self._prefix + "line", lines, str(chosen and chosen.line)),
            "misere_name": self._prefix + "misere",
            "misere": bool(chosen and chosen.misere),
        }

    def _has_options(self, game: Game) -> bool:
        """Not if Reverse is the only one, nor unless every mix of them is on offer."""
        variants = len([each for each in self._games if each.name == game.name])
        return variants == 2 * len(game.line_lengths) > 2

    def _has_tile(self, game: Game) -> bool:
        return game is make_game(game.name) or not self._has_options(game)

    def _tile(self, game: Game, chosen: "Game | None") -> "panels.Tile":
        is_variant = chosen and chosen.name == game.name and self._has_options(game)
        shown = chosen if chosen and is_variant else game
        return {
            "picture": example_of(game),
            "name": self._prefix + "game",
            "value": game.key,
            "label": game.title(),
            "aim": shown.rule_card()[0],
            "chosen": shown is chosen,
        }


def example_of(game: Game) -> "Picture":
    """Its example is played with the usual length of line, since a shorter one would end it."""
    usual = make_game(game.name, misere=game.misere) if game.line_lengths else game
    return picture_of(Match(usual, parse_moves(usual, usual.example)))
