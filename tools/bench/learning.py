"""How the opponent answers simulated players, game after game, with the page's defaults."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean

from engine.evolution import trainer
from engine.evolution.problem import SEATS
from engine.evolution.run import Run
from engine.features.training.goal import EXTRA_GENERATIONS
from engine.features.training.plan import MAX_WINS
from engine.rules.match import Match

from .seeds import SEEDS, Settings, on_each

_BEGINNERS = range(SEEDS[0], SEEDS[0] + 200)  # on 20 seeds the mean is only good to half a game

# From the game so far and the player's last win, a move that it takes from that win.
Habit = Callable[[Match, tuple[int, ...]], int | None]


def no_habit(match: Match, last_win: tuple[int, ...]) -> None:
    """The beginner only ever wins or blocks."""


def same_game(match: Match, last_win: tuple[int, ...]) -> int | None:
    made = len(match.moves)
    return last_win[made] if last_win[:made] == match.moves and last_win else None


def same_squares(match: Match, last_win: tuple[int, ...]) -> int | None:
    made = len(match.moves)
    return next((cell for cell in last_win[made : made + 1] if cell in match.legal_moves()), None)


def move_of(habit: Habit, last_win: tuple[int, ...], chance: Random, match: Match) -> int:
    cell = habit(match, last_win)
    return chance.choice(match.game.sensible_moves(match.position)) if cell is None else cell


def run(long: bool) -> None:
    seeds, games = (SEEDS[:8], 30) if long else (SEEDS[:2], 10)
    print(f"Learning: wins that follow a win, in {games} games on each of {len(seeds)} seeds")
    for habit, label in ((same_game, "while the replies are the same"), (same_squares, "blindly")):
        for side in SEATS:
            records, waits = zip(*on_each(partial(_outcome, side, habit, games), {}, seeds))
            after = [now for record in records for last, now in zip(record, record[1:]) if last]
            print(
                f"  Repeats its last win {label}, as {side}: {sum(after)} of {len(after)}, "
                f"{mean(after):.0%}. Train then takes "
                f"{max(waits)} generations at most",
                flush=True,
            )
    seeds = _BEGINNERS if long else SEEDS[:4]
    for side in SEATS:
        wins = on_each(partial(_beginners_wins, side), {}, seeds)
        print(
            f"  A beginner as {side} wins {mean(wins):.2f} of the first five; "
            f"three or more on {sum(count >= 3 for count in wins)} of {len(seeds)} seeds"
        )


def _beginners_wins(side: str, settings: Settings) -> int:
    return sum(simulate(settings, side, no_habit, 5)[0])


def _outcome(side: str, habit: Habit, games: int, settings: Settings) -> tuple[list[bool], int]:
    """Whether the player won each game, and how many generations Train then takes."""
    record, run = simulate(settings, side, habit, games)
    start = run.generation
    while not run.champion.audit.unbeatable:
        run = trainer.step(run)
    return record, run.generation - start


def simulate(settings: object, side: str, habit: Habit, games: int) -> tuple[list[bool], Run]:
    """Whether the player won each game, and the run that is left."""
    run = trainer.start(settings)
    chance, record = Random(run.settings["seed"]), []
    wins: list[tuple[int, ...]] = []
    for _game in range(games):
        match, network = Match(run.problem.game), trainer.playable(run, run.champion).network
        while not match.result:
            if match.turn == side:
                match = match.played(move_of(habit, wins[-1] if wins else (), chance, match))
            else:
                match = match.played(network.move(match.position))
        record.append(match.result == side)
        wins = [*wins, match.moves][-MAX_WINS:] if record[-1] else wins
        for _generation in range(EXTRA_GENERATIONS if run.unbeatable_at is None else 0):
            run = trainer.step(run, wins, after_game=True)
            if not trainer.is_still_mending(run, wins):
                break
    return record, run
