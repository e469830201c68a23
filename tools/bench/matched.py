"""Matched's scale, its top against the top level, and how soon it finds a player's strength."""

from concurrent.futures import ProcessPoolExecutor

from engine.app.saves import ratings
from engine.app.saves.items import Saves
from engine.app.settings import Settings
from engine.bots.standings import Score
from engine.features.play.level_game import rival_rating
from engine.players.levels import MATCHED, RATED, RATED_GAMES, SEARCH_SECONDS
from engine.players.scale import skill_at, span_of
from engine.rules import game_from_key

from .search.matches import expert_in_pyodide, level, score_of, worded

GAP = 200
FIRST_SEED = 500_000  # the fit draws on none of these
SHORT_RUN = 0.05  # of the games
# By the most positions that its stronger side searches for a move: a match's games and first seed.
MATCHES = ((100, 600, FIRST_SEED), (300, 300, 600_000), (6000, 150, 600_000), (20_000, 60, 600_000))
EXPERT_GAMES = 20
PLAYERS = ("easy", "medium", "hard", RATED + "700", RATED + "1300", RATED + "1900")
COPIES = 40  # of each of those, who each start with no rating
SCORED_GAMES = range(5, 10)  # the sixth to the tenth


class _Store:
    def __init__(self) -> None:
        self._texts: dict[str, str | None] = {}

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def set(self, key: str, text: str | None) -> None:
        self._texts[key] = text

    def keys(self) -> list[str]:
        return list(self._texts)


def run(long: bool) -> None:
    share = 1 if long else SHORT_RUN
    with ProcessPoolExecutor() as pool:
        results = []
        for key in RATED_GAMES:
            lowest, highest = span_of(game_from_key(key))
            steps = [*range(lowest + GAP, highest - GAP // 2, GAP), highest]
            results += [pool.submit(against_weaker, key, rating, share) for rating in steps]
            results += [pool.submit(placed, key, player, share) for player in PLAYERS]
            results.append(pool.submit(against_expert, key, share))
        for result in results:
            print(result.result(), flush=True)


def against_weaker(key: str, rating: int, share: float) -> str:
    game = game_from_key(key)
    work = game.minds[int(skill_at(game, rating))].work
    _most, games, first = next(match for match in MATCHES if work <= match[0])
    ours, theirs = level(f"{RATED}{rating}"), level(f"{RATED}{rating - GAP}")
    score = score_of(game, ours, theirs, _seeds(games, share, first))
    return f"{key:9} {rating:4} against {rating - GAP:4}  {worded(score)}"


def against_expert(key: str, share: float) -> str:
    game = game_from_key(key)
    highest = span_of(game)[1]
    with expert_in_pyodide(SEARCH_SECONDS, []) as expert:
        score = score_of(game, level(f"{RATED}{highest}"), expert, _seeds(EXPERT_GAMES, share))
    return f"{key:9} {highest:4} against the top level under Pyodide  {worded(score)}"


def placed(key: str, player: str, share: float) -> str:
    """The player is always X, as on the page until they choose otherwise."""
    settings = Settings({"game": key, "level": MATCHED})
    game, total, final = settings.game, Score(), []
    for copy in _seeds(COPIES, share):
        saves = Saves(_Store())
        for number in range(SCORED_GAMES.stop):
            rival, seed = rival_rating(saves, settings), 2 * (copy * SCORED_GAMES.stop + number)
            score = score_of(game, level(player), level(f"{RATED}{rival}"), range(seed, seed + 1))
            ratings.rate_game(saves, game, "", rival, score.share, 0)
            if number in SCORED_GAMES:
                total.add(score.share)
        final.append(ratings.Rating(saves.read(ratings.PREFIX + key)).value)
    rated = sum(final) / len(final)
    return f"{key:9} {player:10} in games 6 to 10  {worded(total)}; then rated {rated:.0f}"


def _seeds(games: int, share: float, first: int = FIRST_SEED) -> range:
    return range(first, first + 2 * max(1, round(games * share / 2)))
