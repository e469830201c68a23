"""The player's Glicko-2 rating in each rated game, and the rating at which Matched meets them."""

from engine.app.saves.fields import Fields, is_row
from engine.app.saves.items import Saves
from engine.documents import is_number, is_whole
from engine.rating import glicko2
from engine.rules.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PREFIX = "ratings/"
FIRST_RATING = 1200
LOWEST_RATING = 100
UNRATED = (float(FIRST_RATING),) + glicko2.UNRATED[1:]
RIVAL_DEVIATION = 50
SURE_DEVIATION = 110
# Glicko-2 needs dozens of games to cross the scale, so these are matched by performance instead.
PLACING_GAMES = 20
MAX_HISTORY = 2000
LIMIT = 10_000  # far beyond any rating


class Rating:
    def __init__(self, item: Fields) -> None:
        self._item = item
        self.player: "glicko2.Rating" = item.value("player", glicko2.is_rating, UNRATED)
        self.value = round(self.player[0])
        self.is_provisional = self.player[1] > SURE_DEVIATION
        self.games = item.whole("games")
        self.change = item.whole("change", LIMIT, low=-LIMIT)  # by the last game
        self.last_game = item.text("last")  # its id

    def text(self) -> str:
        # Ratings are written like years, with nothing between the thousands.
        return str(self.value) + ("?" if self.is_provisional else "")

    def change_text(self) -> str:
        return ("−" if self.change < 0 else "+") + str(abs(self.change))

    @property
    def history(self) -> "list[tuple[int, int]]":
        """The minute at which each game ended and the rating after it, oldest first."""
        entries = [word.split(":") for word in self._item.words("history", _is_entry)]
        return [(int(minute), int(value)) for minute, value in entries]


def rating_in(saves: Saves, game: Game) -> "Rating | None":
    """None before the first rated game."""
    item = saves.read(PREFIX + game.key)
    return Rating(item) if item.saved else None


def even_rival(saves: Saves, game: Game) -> int:
    """The rating against which the player should score a half."""
    item = saves.read(PREFIX + game.key)
    return item.whole("performance", LIMIT, Rating(item).value, -LIMIT)


def rate_game(
    saves: Saves, game: Game, game_id: str, rival: int, score: float, minute: int
) -> None:
    """Each game is a rating period of its own."""
    item = saves.read(PREFIX + game.key)
    before = Rating(item)
    player = glicko2.update(before.player, [((rival, RIVAL_DEVIATION, 0.0), score)])
    player = (max(player[0], LOWEST_RATING), player[1], player[2])
    entry = f"{minute}:{round(player[0])}"
    placing = item.rows("placing", _is_result) + [[rival, score]]
    is_placing = before.games + 1 < PLACING_GAMES
    changes = {
        "player": list(player),
        "games": before.games + 1,
        "change": round(player[0]) - before.value,
        "last": game_id,
        "history": " ".join(item.text("history").split()[1 - MAX_HISTORY :] + [entry]),
        "placing": placing if is_placing else None,
        "performance": performance(placing) if is_placing else None,
    }
    saves.update(PREFIX + game.key, changes)


def performance(results: "list[list[float]]") -> int:
    """The likeliest rating, from each game's rival and score. A slight pull towards the first
    rating keeps it finite when every game went the same way."""
    low, high = -LIMIT, LIMIT
    while high - low > 1:
        middle = (low + high) // 2
        surplus = sum([score - glicko2.expected_score(middle, rival) for rival, score in results])
        if surplus >= (middle - FIRST_RATING) / 8000:
            low = middle
        else:
            high = middle
    return low


def _is_result(row: "Any") -> bool:
    return is_row(row, 2) and is_whole(row[0], -LIMIT, LIMIT) and is_number(row[1], 0, 1)


def _is_entry(word: str) -> bool:
    minute, _, value = word.partition(":")
    return all(0 < len(each) < 9 and not each.strip("0123456789") for each in (minute, value))
