"""A player is a function of game, position and a random source that returns a legal cell."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.chance import Chance
    from engine.rules.game import Game, Position

    Player = Callable[[Game, Position, Chance], int]

# The games that a network can learn, and the ways to evolve one. Here, so that the first load can
# know them without the networks.
CLASSIC, REVERSE = LEARNT_GAMES = ("classic", "classic-misere")
ALGORITHMS = ("neat", "hyperneat", "es-hyperneat", "des-hyperneat")
ALGORITHM_TITLES = dict(zip(ALGORITHMS, ("NEAT", "HyperNEAT", "ES-HyperNEAT", "DES-HyperNEAT")))
LEARNERS = ("menace", "q-learning")  # that keep a table, in engine/learning


def run_name(game: str, algorithm: str) -> str:
    """The player has a run for each game and algorithm."""
    return algorithm + game[len(CLASSIC) :]
