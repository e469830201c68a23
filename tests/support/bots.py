"""Bots for tests."""

from engine.features.bots.store import starter

FIRST = "def move(board):\n    return board.legal_moves[0]\n"
LOOPS = "def move(board):\n    while True:\n        pass\n"
STUBBORN = """def move(board):
    while True:
        try:
            while True:
                pass
        except BaseException:
            pass
"""
GREEDY = (
    "def move(board):\n    hoard = []\n    while True:\n        hoard.append(bytes(1) * 10**7)\n"
)
FLOODS = "def move(board):\n    while True:\n        print('la' * 50)\n"
RAISES = "def move(board):\n    if len(board.history) > 1:\n        return 1 / 0\n" + FIRST[17:]
MINIMAX = starter("minimax")


def perfect_but(before="", within="pass", core=MINIMAX):
    """Minimax, with a line before it and a line in its `move`."""
    inner = core.replace("def move(", "def best(")
    return f"{before}\n{inner}\ndef move(board):\n    {within}\n    return best(board)\n"
