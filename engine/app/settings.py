"""What is being played, against whom: the settings that the page address records."""

from engine.app.address import query_of
from engine.app.manifest import OPPONENTS
from engine.players import ALGORITHMS
from engine.players.levels import MATCHED, RATED_GAMES, parse_level
from engine.rules.catalog import GAMES, all_games, game_class, game_from_key, make_game
from engine.rules.game import Game
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

SETTING_NAMES = ("game", "line", "misere", "opponent", "level", "side", "algorithm", "opening")


class Settings:
    """Immutable. Built from text values, where anything unknown falls back to its default."""

    def __init__(self, values: "Mapping[str, object] | None" = None) -> None:
        text = {
            name: value.strip().lower()
            for name, value in (values or {}).items()
            if isinstance(value, str)
        }

        def one_of(name: str, choices: "Sequence[str]") -> str:
            return text[name] if text.get(name) in choices else choices[0]

        name = one_of("game", [kind.name for kind in GAMES])
        lengths = game_class(name).line_lengths
        line = {str(length): length for length in lengths}.get(text.get("line", ""))
        self.game = make_game(name, line, bool(lengths) and text.get("misere") == "1")
        able = {opponent.name: opponent for opponent in OPPONENTS if opponent.plays(self.game)}
        self.opponent = able.get(text.get("opponent", ""), OPPONENTS[0])
        is_matched = text.get("level") == MATCHED and self.game.key in RATED_GAMES
        self.level = MATCHED if is_matched else parse_level(text.get("level", "")) or "medium"
        self.side = one_of("side", ("x", "o")).upper()
        self.algorithm = one_of("algorithm", ALGORITHMS)
        self.opening = one_of("opening", ("", "balanced"))  # kept while another game is played
        self.has_opening = bool(self.opening) and self.game.favours_x
        # What must be downloaded first. An opponent's own feature sees to any opening.
        self.feature = self.opponent.feature or ("openings" if self.has_opening else "")
        # The name under which a score and a game in progress are kept.
        rival = self.level if self.opponent.has_levels else self.opponent.name
        self.slot = self.game.key + "/" + rival

    def pairs(self) -> "list[tuple[str, str]]":
        pairs = game_pairs(self.game)
        pairs += [("opponent", self.opponent.name), ("level", self.level), ("side", self.side)]
        if self.opponent.has_algorithms or self.algorithm != ALGORITHMS[0]:
            pairs.append(("algorithm", self.algorithm))
        if self.opening:
            pairs.append(("opening", self.opening))
        return pairs

    def title(self) -> str:
        return self.game.title() + " · " + self.opponent.title(self)

    def query(self) -> str:
        return query_of(self.pairs())

    def changed(self, **changes: str) -> "Settings":
        """These settings with some changed, and whatever would contradict those given up."""
        values = dict(self.pairs())
        if changes.get("game", self.game.name) != self.game.name:
            values.pop("line", None)
        values.update(changes)
        for opponent in OPPONENTS:
            if opponent.name == changes.get("opponent") and not opponent.plays(self.game):
                games = [game for game in all_games() if opponent.plays(game)]
                alike = [game for game in games if game.misere == self.game.misere]
                values.update(_game_values((alike or games)[0]))
        return Settings(values)

    def with_game(self, game: Game) -> "Settings":
        return self.changed(**_game_values(game))


def no_matched() -> str:
    return _("This game has no rating, so Medium stands in for Matched.")


def slot_settings(slot: str) -> Settings:
    """Raises UnknownGame."""
    key, _slash, rival = slot.partition("/")
    return Settings(dict(_game_values(game_from_key(key)), level=rival, opponent=rival))


def game_pairs(game: Game) -> "list[tuple[str, str]]":
    pairs = [("game", game.name)]
    if game.line != type(game).line:
        pairs.append(("line", str(game.line)))
    if game.misere:
        pairs.append(("misere", "1"))
    return pairs


def _game_values(game: Game) -> "dict[str, str]":
    return {"game": game.name, "line": str(game.line), "misere": str(int(game.misere))}
