"""The command line: its arguments, and its exit status when something goes wrong."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from engine.bots.forfeit import PATIENT_SECONDS
from engine.learning.settings import LEARNER_DEFAULTS, LEARNER_LIMITS, MAX_GAMES, TEACHERS
from engine.players import CLASSIC, LEARNERS
from engine.players.levels import SEARCH_SECONDS
from engine.players.training_settings import CHOICES, DEFAULTS, LIMITS, PRESETS
from engine.rules.catalog import DEFAULT_GAME, GAME_NAMES, make_game

from .library import BALANCED, GAMES_A_PAIR, SECONDS, round_robin
from .resources import SetUpError, build
from .site.preview import folder_url
from .terminal import one_line, tell

# The game has a flag of its own, and nobody plays games between these generations.
_TRAINING_FLAGS = [name for name in DEFAULTS if name not in ("game", "generations_per_game")]
_EVOLUTION_FLAGS = [name for name in _TRAINING_FLAGS if name not in ("algorithm", "seed")]
_EVOLUTION_FLAGS += ["generations", "preset"]
_LEARNER_FLAGS = ["games", "teacher", *LEARNER_LIMITS]
_GENERATIONS, _GAMES = 500, 5000
_PLAYERS = (
    "easy, medium, hard, best, 55%%, rated:1500, a file from train, a bot's .py file or folder, "
    "or cmd:PROGRAM"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {one_line(message)}\n")


def _ranged(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        noun = "whole number" if kind is int else "number"
        raise argparse.ArgumentTypeError(f"{text!r} is not a {noun} from {low} to {high}")

    return convert


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _site_url(text: str) -> str:
    try:
        return folder_url(text)
    except ValueError:
        problem = f"{text!r} is not an address such as https://example.org/tictactoe/"
        raise argparse.ArgumentTypeError(problem) from None


def make_parser(program: str) -> "tuple[_Parser, argparse._SubParsersAction[_Parser]]":
    """With its verbs, so that a checkout can add its own. Each names what is to `perform` it."""
    parser = _Parser(prog=program, description="Tic-tac-toe in the browser. With no verb: serve.")
    verbs = parser.add_subparsers(dest="verb", metavar="VERB")

    serve = verbs.add_parser("serve", help="serve the game on 127.0.0.1")
    serve.add_argument("--port", type=_ranged(int, 0, 65535), help="default: 8000, else 18000 up")

    build = verbs.add_parser("build", help="write the static site")
    build.add_argument("folder", metavar="DIR", type=Path)
    build.add_argument("--url", type=_site_url, help="where it will be, for links' previews")

    move = verbs.add_parser("move", help="answer each move list on standard input with a move")
    _add_game(move)
    move.add_argument("--player", required=True, help=_PLAYERS)
    _add_play_options(move, SEARCH_SECONDS)

    audit = verbs.add_parser("audit", help="find every game of 3x3 that a player loses")
    audit.add_argument("--misere", action="store_true", help="making a line loses")
    audit.add_argument("--player", required=True, help=_PLAYERS)
    _add_play_options(audit, PATIENT_SECONDS)

    arena = verbs.add_parser("arena", help="play a round robin, and print its table")
    _add_game(arena)
    games = _ranged(int, 1, 100_000)
    usual = f"a pair; default: {GAMES_A_PAIR}, or with --openings two for each in the set"
    arena.add_argument("--games", type=games, metavar="N", help=usual)
    both_sides = "start from the game's set of these, and play each from both sides"
    arena.add_argument("--openings", type=str.lower, choices=[BALANCED], help=both_sides)
    _add_play_options(arena, SEARCH_SECONDS)
    arena.add_argument("--csv", type=Path, metavar="FILE", help="for a row a game")
    arena.add_argument("players", nargs="+", metavar="P", help=_PLAYERS)

    grade = verbs.add_parser("grade", help="mark a class's bots, and print their table")
    _add_game(grade, default=DEFAULT_GAME)
    counted = "those that count, such as wins,blocks; default: all"
    grade.add_argument("--checks", type=_words, metavar="LIST", help=counted)
    grade.add_argument("--csv", type=Path, metavar="FILE", help="for a row a student")
    grade.add_argument("paths", nargs="+", metavar="PATH", help="files, folders or zips")
    grade.set_defaults(perform=_grade)

    train = verbs.add_parser("train", help="evolve a champion or train a learner, into a file")
    _add_training(train)

    for verb, function in zip(
        (serve, build, move, audit, arena, train), (_serve, _build, _move, _audit, _arena, _train)
    ):
        verb.set_defaults(perform=function)
    return parser, verbs


def _add_game(verb: argparse.ArgumentParser, default: str | None = None) -> None:
    game = verb.add_argument("--game", required=not default, type=str.lower, choices=GAME_NAMES)
    game.default, game.help = default, default and f"default: {default}"
    verb.add_argument("--line", type=int, metavar="K", help="marks in a row")
    verb.add_argument("--misere", action="store_true", help="making a line loses")


def _add_play_options(verb: argparse.ArgumentParser, seconds: float) -> None:
    limit = f"a level thinks for S, and a bot forfeits after 2S + 1; default: {seconds:g}"
    kind = _ranged(float, *SECONDS)
    verb.add_argument("--seconds", type=kind, default=seconds, metavar="S", help=limit)
    verb.add_argument("--seed", type=int, metavar="N")
    trust = "run bots on your own Python, with your own rights, and not in the sandbox"
    verb.add_argument("--trusted", action="store_true", help=trust)


def _add_training(train: argparse.ArgumentParser) -> None:
    train.add_argument("--out", type=Path, metavar="FILE", help="for the champion, or the learner")
    train.add_argument("--csv", type=Path, metavar="FILE", help="for its figures along the way")
    force = "let --out replace a better champion, or one of another game"
    train.add_argument("--force", action="store_true", help=force)
    train.add_argument(
        "--repeat", type=_ranged(int, 1, 1000), default=1, metavar="N", help="over this many seeds"
    )
    train.add_argument("--misere", action="store_true", help="making a line loses")
    evolution = train.add_argument_group("for evolution")
    most = f"at most; default: {_GENERATIONS}"
    evolution.add_argument("--generations", type=_ranged(int, 1, 10**6), metavar="N", help=most)
    evolution.add_argument("--preset", type=str.lower, choices=PRESETS)
    for name in _TRAINING_FLAGS:
        flag, default = _flag(name), f"default: {DEFAULTS[name]}"
        group = evolution if name in _EVOLUTION_FLAGS else train
        if name in CHOICES:
            choices = CHOICES[name] + (LEARNERS if name == "algorithm" else ())
            group.add_argument(flag, type=str.lower, choices=choices, help=default)
        else:
            group.add_argument(flag, type=_ranged(int, *LIMITS[name]), metavar="N", help=default)

    learners = train.add_argument_group("for " + " and ".join(LEARNERS))
    games = _ranged(int, 1, MAX_GAMES)
    learners.add_argument("--games", type=games, metavar="N", help=f"default: {_GAMES}")
    usual = ", ".join(f"{LEARNER_DEFAULTS[name]['teacher']} for {name}" for name in LEARNERS)
    learners.add_argument("--teacher", type=str.lower, choices=TEACHERS, help=f"default: {usual}")
    for name, limits in LEARNER_LIMITS.items():
        default = f"for q-learning; default: {LEARNER_DEFAULTS['q-learning'][name]}"
        kind = _ranged(int, *limits)
        learners.add_argument(_flag(name), type=kind, metavar="PERCENT", help=default)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _given(options: argparse.Namespace, names: list[str]) -> dict[str, object]:
    return {name: getattr(options, name) for name in names if getattr(options, name) is not None}


def _refuse_others(options: argparse.Namespace, algorithm: str) -> None:
    """Of the options of `train`, those that this algorithm would ignore."""
    own = ["games", *LEARNER_DEFAULTS[algorithm]] if algorithm in LEARNERS else _EVOLUTION_FLAGS
    for name in _given(options, _EVOLUTION_FLAGS + _LEARNER_FLAGS):
        if name not in own:
            users = [each for each in LEARNERS if name in ("games", *LEARNER_DEFAULTS[each])]
            whose = "--algorithm " + " or ".join(users) if users else "evolution"
            raise ValueError(f"{_flag(name)} is for {whose}, and does not apply to {algorithm}")


# Imports wait for their verb: some need packages that the others do without.
def _serve(options: argparse.Namespace) -> None:
    from .commands.serve import serve

    serve(options.port)


def _build(options: argparse.Namespace) -> None:
    build(options.folder, options.url)
    tell(f"Wrote the site to {options.folder}")
    if not options.url:
        tell("Some chat apps show a link's picture only if you give the site's --url.")


def _move(options: argparse.Namespace) -> None:
    from .commands.move import answer_lines

    game = make_game(options.game, options.line, options.misere)
    answer_lines(game, options.player, options.seconds, options.seed, options.trusted)


def _audit(options: argparse.Namespace) -> int:
    from .commands.audit import audit

    game = make_game(CLASSIC, None, options.misere)
    return audit(game.key, options.player, options.seconds, options.seed or 0, options.trusted)


def _arena(options: argparse.Namespace) -> int:
    from .commands.arena import arena

    game = make_game(options.game, options.line, options.misere)
    settings = (options.games, options.seed, options.seconds, options.trusted, options.openings)
    return arena(round_robin(options.players, game.key, *settings), options.csv)


def _grade(options: argparse.Namespace) -> int:
    from .commands.grade import grade

    game = make_game(options.game, options.line, options.misere)
    return grade(game, options.checks, options.paths, options.csv)


def _train(options: argparse.Namespace) -> None:
    game, algorithm = make_game(CLASSIC, None, options.misere), options.algorithm
    _refuse_others(options, algorithm or DEFAULTS["algorithm"])
    results = (options.out, options.csv, options.force)
    if algorithm in LEARNERS:
        from .commands.teach import teach

        first = DEFAULTS["seed"] if options.seed is None else options.seed
        seeds, games = range(first, first + options.repeat), options.games or _GAMES
        changes = _given(options, list(LEARNER_DEFAULTS[algorithm]))
        teach(algorithm, game, changes, seeds, games, *results)
    else:
        from .commands.train import train

        settings = PRESETS[options.preset or "default"] | _given(options, _TRAINING_FLAGS)
        generations = options.generations or _GENERATIONS
        train(settings | {"game": game.key}, options.repeat, generations, *results)


def perform(options: argparse.Namespace) -> int:
    return int(options.perform(options) or 0)


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _stop(number: int, frame: object) -> NoReturn:
    for descriptor in (1, 2):
        try:
            os.write(descriptor, b"")
        except OSError:  # its terminal has been closed, and the last words must not fail
            _discard(descriptor)
    raise KeyboardInterrupt


def run(parser: argparse.ArgumentParser, perform: Callable[[argparse.Namespace], int]) -> int:
    """Gives the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name need not fit its encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    for each in signal.Signals:  # these save what there is, as Ctrl-C does, except under nohup
        if each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) == signal.SIG_DFL:
            signal.signal(each, _stop)
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("--port"):
        arguments.insert(0, "serve")
    options = parser.parse_args(arguments)
    try:
        return perform(options)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _discard(sys.stdout.fileno())  # or exit would flush again
        # Nobody need read all of these two. For the rest, 0 would claim a result.
        return 0 if options.verb in ("move", "serve") else 141
    except SetUpError as error:
        tell(f"{parser.prog}: {error}")
        return 1
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        tell(f"{parser.prog} {options.verb}: {cause}")
        return 2
    except ValueError as error:
        tell(f"{parser.prog} {options.verb}: {error}")
        return 2


def main() -> int:
    return run(make_parser("tictactoe")[0], perform)
