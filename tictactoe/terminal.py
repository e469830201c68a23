"""What the command line says beside its results."""

import sys


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
