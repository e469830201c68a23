"""What is being played, against whom: the settings that the page address records."""

from engine.players import ALGORITHMS
from engine.players.levels import parse_level
from engine.rules.catalog import GAME_NAMES, line_lengths, make_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

OPPONENTS = ("computer", "friend", "evolving", "remote")
SETTING_NAMES = ("game", "line", "misere", "opponent", "level", "side", "algorithm")


class Settings:
    """Immutable. Built from text values, where anything unknown falls back to its default."""

    def __init__(self, values: "Mapping[str, object] | None" = None) -> None:
        text = {
            name: value.strip().lower()
            for name, value in (values or {}).items()
            if isinstance(value, str)
        }

        def one_of(name: str, choices: "tuple[str, ...]") -> str:
            return text[name] if text.get(name) in choices else choices[0]

        name = one_of("game", GAME_NAMES)
        lengths = line_lengths(name)
        line = {str(length): length for length in lengths}.get(text.get("line", ""))
        self.game = make_game(name, line, bool(lengths) and text.get("misere") == "1")
        self.opponent = one_of("opponent", OPPONENTS)
        if self.opponent == "evolving" and self.game.key != "classic":
            self.opponent = "computer"
        self.level = parse_level(text.get("level", "")) or "medium"
        self.side = one_of("side", ("x", "o")).upper()
        self.algorithm = one_of("algorithm", ALGORITHMS)

    @property
    def against_machine(self) -> bool:
        return self.opponent in ("computer", "evolving")

    @property
    def slot(self) -> str:
        """The name under which scores and the game in progress are kept."""
        return self.game.key + "/" + (self.level if self.opponent == "computer" else self.opponent)

    def game_pairs(self) -> "list[tuple[str, str]]":
        pairs = [("game", self.game.name)]
        if self.game.line != make_game(self.game.name).line:
            pairs.append(("line", str(self.game.line)))
        if self.game.misere:
            pairs.append(("misere", "1"))
        return pairs

    def pairs(self) -> "list[tuple[str, str]]":
        pairs = self.game_pairs()
        pairs += [("opponent", self.opponent), ("level", self.level), ("side", self.side)]
        if self.opponent == "evolving" or self.algorithm != ALGORITHMS[0]:
            pairs.append(("algorithm", self.algorithm))
        return pairs

    def query(self) -> str:
        return "?" + "&".join(name + "=" + value for name, value in self.pairs())

    def changed(self, name: str, value: str) -> "Settings":
        """These settings with one changed, and whatever would contradict it given up."""
        values = dict(self.pairs())
        if name == "game" and value != self.game.name:
            values.pop("line", None)
        if (name, value) == ("opponent", "evolving"):
            values.update({"game": "classic", "line": "", "misere": ""})
        values[name] = value
        return Settings(values)
