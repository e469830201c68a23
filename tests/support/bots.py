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


LEARNS = (
    FIRST
    + """games = []
def learn(board, side):
    games.append(board)
    print(len(games), side, board.result)
"""
)
# It knows the board only from its notes, and its plan only from chance.
KEEPS_NOTES = """import random
plan = random.sample("a1 b1 c1 a2 b2 c2 a3 b3 c3".split(), 9)
notes = []

def move(board):
    notes.extend(board.history[-1:])
    assert tuple(notes) == board.history
    notes.append(next(square for square in plan if square not in notes))
    print(*notes)
    return notes[-1]
"""
# In the shape of CS50's project: a list of lists, and answers that are (row, column).
CS50 = """from functools import cache
X, O = "X", "O"
EMPTY = None
LINES = [[(i, j) for j in range(3)] for i in range(3)]
LINES += [[(j, i) for j in range(3)] for i in range(3)]
LINES += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] == EMPTY}

def result(board, action):
    board = [list(row) for row in board]
    board[action[0]][action[1]] = X if len(actions(board)) % 2 else O
    return tuple(map(tuple, board))

@cache
def worth(board):
    if any({board[i][j] for i, j in line} in ({X}, {O}) for line in LINES):
        return 1
    return -max((worth(result(board, action)) for action in actions(board)), default=0)

def minimax(board):
    assert type(board) is type(board[0]) is list
    return max(actions(board), key=lambda action: worth(result(board, action)))
"""
RECURSES = """from functools import cache

@cache
def score(board):
    return max(-score(board) for square in board.legal_moves)

def move(board):
    return score(board)
"""
BY_CHANCE = """import random, numpy
generator = numpy.random.default_rng()

def move(board):
    squares = [generator.choice(board.legal_moves), numpy.random.choice(board.legal_moves)]
    return random.choice([*squares, list(set(board.legal_moves))[0]])
"""
# It says whether it finds the marks that it then leaves. It has no `move`.
MEDDLES = """
import builtins, os, random, sys, js
seen = hasattr(builtins, "mark"), hasattr(js, "mark"), os.path.exists("/tmp/mark")
print(*seen, sys.path, list({"a", "b", "c", "d"}), random.random())
builtins.mark = js.mark = open("/tmp/mark", "w").write("x")
"""
