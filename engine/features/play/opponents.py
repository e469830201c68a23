"""The opponents. The first is the default, and plays every game."""

from engine.app.opponent import Opponent
from engine.app.workers import WorkerError
from engine.features.play.own_game import Play
from engine.players import LEARNT_GAMES
from engine.players.levels import (
    MATCHED,
    RATED,
    RATED_GAMES,
    as_played,
    instant_move,
    may_look_up,
    may_search,
    search_plies,
    top_share,
)
from engine.rules.game import Game, other_side
from engine.text import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.board.screen import BoardScreen
    from engine.app.saves.items import Saves
    from engine.app.settings import Settings
    from engine.features.search.feature import Searcher
    from engine.rules.match import Match

_LEVELS = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard"), MATCHED: N_("Matched")}
_MISSING = N_("it has not been downloaded")


def level_title(settings: "Settings", level: str) -> str:
    if level == "best":
        return _("Unbeatable") if _is_unbeatable(settings) else _("Expert")
    return _(_LEVELS[level]) if level in _LEVELS else _("Custom {share}%", share=level)


def _is_unbeatable(settings: "Settings") -> bool:
    return other_side(settings.side) in settings.game.unbeatable_sides


async def need_module(app: "App", name: str) -> None:
    if not await app.load_module(name):
        raise WorkerError(_(_MISSING))


async def computer_move(app: "App", match: "Match", level: str) -> int:
    game = match.game
    if may_look_up(level):
        await need_module(app, game.tablebase)
    cell = instant_move(level, game, match.position, app.chance)
    if cell is not None:
        return cell
    await need_module(app, game.search_tree)
    searcher: "Searcher | None" = await app.load("search")
    if not searcher:
        raise WorkerError(_(_MISSING))
    level = as_played(level, match.game)
    if level.startswith(RATED):
        return await searcher.matched_move(match, int(level[len(RATED) :]))
    return await searcher.move(match, search_plies(level, game))


class Machine(Opponent):
    """One that needs no feature. A new one gives a name, a label and `move`."""

    def own_game(self, app: "App", settings: "Settings") -> "BoardScreen":
        return Play(app, settings)


class Computer(Machine):
    name, label, has_levels = "computer", N_("Computer"), True

    def title(self, settings: "Settings") -> str:
        return level_title(settings, settings.level)

    def how_it_plays(self, settings: "Settings") -> str:
        game, level = settings.game, settings.level
        if level == MATCHED:
            return _("Plays at your strength, and follows your rating as it changes.")
        if level == "easy":
            return _("Plays at random.")
        if level == "medium" and game.about_medium:
            return _(game.about_medium)
        if level == "hard" and game.about_hard:
            return _(game.about_hard)
        if level == "hard":
            return ngettext(
                "Looks {count} move ahead. Beat it by seeing further.",
                "Looks {count} moves ahead, counting yours. Beat it by seeing further.",
                game.horizon,
            )
        if level == "medium" and game.misere:
            return _("Avoids making a line if it can, and otherwise plays at random.")
        if level == "medium":
            return _("Wins if it can, blocks if it must, and otherwise plays at random.")
        if level == "best" and _is_unbeatable(settings):
            return _("Sees every game to its end, and never loses.")
        if level == "best" and game.is_small:
            return _("Never makes a mistake. It can be beaten, but only by never making one.")
        if level == "best":
            return _("Searches ahead for about a second a move.")
        n = top_share(level)
        if game.is_small:
            return _("Plays perfectly on {n}% of its moves, and at random on the rest.", n=n)
        return _("Plays its best on {n}% of its moves, and at random on the rest.", n=n)

    def own_game(self, app: "App", settings: "Settings") -> "BoardScreen":
        if settings.game.key not in RATED_GAMES:
            return Play(app, settings)
        from engine.features.play.level_game import LevelGame  # not in a first game

        return LevelGame(app, settings)

    def prepare(self, app: "App", settings: "Settings") -> None:
        async def fetch() -> None:
            # The page's own search comes first, since the worker's download would hold it up.
            searcher: "Searcher | None" = await app.load("search")
            if not searcher or not await app.load_module(settings.game.search_tree):
                return
            if settings.level == MATCHED:
                from engine.features.play.level_game import rival_rating

                searcher.prepare_matched(settings.game, rival_rating(app.saves, settings))
            elif top_share(settings.level):
                searcher.start_worker(settings.game)

        if may_look_up(settings.level):
            app.start(app.load_module(settings.game.tablebase))
        if settings.level == MATCHED or may_search(settings.level, settings.game):
            app.start(app.load_module(settings.game.search_tree, quietly=True))  # side by side
            app.start(fetch())

    async def move(self, board: "BoardScreen") -> int:
        level = board.settings.level
        if level == MATCHED:
            from engine.features.play.level_game import rival_rating_on

            level = RATED + str(rival_rating_on(board))
        return await computer_move(board.app, board.match, level)


class Friend(Opponent):
    name, label, is_machine = "friend", N_("Two players"), False
    about = N_("Share this device, and take turns to go first.")

    def tally_names(self) -> "tuple[str, str, str]":
        return _("Player 1"), _("Draws"), _("Player 2")

    def tally(self, saves: "Saves", slot: str) -> str:
        from engine.app.saves.pair import Pair

        return Pair(saves).tally(slot)

    def own_game(self, app: "App", settings: "Settings") -> "BoardScreen":
        from engine.features.play.two_players import TwoPlayers

        return TwoPlayers(app, settings)


class Learning(Opponent):
    def plays(self, game: Game) -> bool:
        return game.key in LEARNT_GAMES


class Evolving(Learning):
    name, label, feature, has_algorithms = "evolving", N_("Evolving"), "training", True
    about = N_(
        "A neural network that starts out knowing nothing, and learns from you. Classic or Reverse."
    )


class Matchboxes(Learning):
    name, label, feature = "menace", N_("Matchboxes"), "learners"
    about = N_(
        "Draws a bead to move, and gains or loses beads after each game. Classic or Reverse."
    )


class QLearning(Learning):
    name, label, feature = "q-learning", N_("Q-learning"), "learners"
    about = N_("Learns what each move is worth from how your games end. Classic or Reverse.")


class Remote(Opponent):
    name, label, feature = "remote", N_("Friend online"), "friends"
    about = N_("On another device: invite them with one link, or send each move.")
    is_machine = is_local = False

    def tally_names(self) -> "tuple[str, str, str]":
        return _("You"), _("Draws"), _("Friend")


OPPONENTS: "list[Opponent]" = [
    Computer(),
    Friend(),
    Remote(),
    Evolving(),
    Matchboxes(),
    QLearning(),
]
