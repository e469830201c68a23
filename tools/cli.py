"""./run: the installed command's verbs and a contributor's, each with its packages."""

import argparse
import importlib
import os
import sys

from tictactoe import cli

from .checkout import rerun_in_venv

BENCHMARKS = (
    "startup",
    "workers",
    "saves",
    "search",
    "matched",
    "ladder",
    "bots",
    "evolution",
    "learning",
    "learners",
    "training",
    "stage",
)
_DEPENDENCY_GROUP = {
    "train": "train",
    "arena": "arena",
    "grade": "arena",
    "test": "dev",
    "bench": "dev",
}
_DEPENDENCY_GROUP |= dict.fromkeys(("serve", "build", "translate"), "site")


def main() -> int:
    parser, verbs = cli.make_parser("run")

    test = verbs.add_parser("test", help="lint, types and the tests")
    test.add_argument("paths", nargs="*", help="run only these tests, and skip lint and types")
    forms = test.add_mutually_exclusive_group()
    forms.add_argument("--quick", action="store_true", help="without browsers or slow tests")
    forms.add_argument("--long", action="store_true", help="with the longest tests in full")
    test.set_defaults(perform=_test)

    translate = verbs.add_parser("translate", help="update the PO files, and list what they lack")
    translate.set_defaults(perform=_translate)

    bench = verbs.add_parser("bench", help="the benchmarks, each beside its baseline")
    bench.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(BENCHMARKS))
    bench.add_argument("--long", action="store_true", help="add the long matches and runs")
    bench.set_defaults(perform=_bench)

    return cli.run(parser, _in_venv)


def _in_venv(options: argparse.Namespace) -> int:
    group = _DEPENDENCY_GROUP.get(options.verb)
    status = rerun_in_venv(group, sys.argv[1:]) if group else None
    return cli.perform(options) if status is None else status


def _test(options: argparse.Namespace) -> int:
    from .check import check

    return check(options.paths, "quick" if options.quick else "long" if options.long else "default")


def _translate(options: argparse.Namespace) -> int:
    from .languages.catalogs import update

    return update()


def _bench(options: argparse.Namespace) -> int:
    for area in options.areas:
        if area not in BENCHMARKS:
            raise ValueError(f"no benchmark is called {area!r}: try {', '.join(BENCHMARKS)}")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # seeds run side by side, one to a core
    for area in options.areas or BENCHMARKS:
        importlib.import_module(f".bench.{area}", __package__).run(options.long)
    return 0
