"""A link that holds how a network plays: `#network=` and a code in base 32.

In every version a code is a digit of version, two of length, that many of body, and a checksum of
all those. So whatever follows it is ignored, and damage is not mistaken for a newer version.
"""

from engine.base32 import CHECK_DIGITS, bare, checksum, digits_of, number_of
from engine.documents import BadDocument, NewerVersion
from engine.learning.positions import MOVES
from engine.players import ALGORITHMS, LEARNT_GAMES
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

NAME = "network"  # in the address
VERSION = 1
_HEAD, _BODY = 3, 226
_GENERATIONS = 1 << 30
_LABELS = 32  # room for games, and for algorithms
_DAMAGED = N_("it is damaged, so ask for it again")


class SharedNetwork:
    """Its algorithm and generation are only the sender's word. Its table is all legal moves."""

    def __init__(self, game_key: str, algorithm: str, generation: int, table: "list[int]") -> None:
        self.game_key, self.algorithm, self.generation = game_key, algorithm, generation
        self.table = table


def write_link(game_key: str, algorithm: str, generation: int, table: "Sequence[int]") -> str:
    """The address, to follow the page's URL. Raises ValueError for what no link can hold."""
    if game_key not in LEARNT_GAMES or algorithm not in ALGORITHMS:
        raise ValueError(f"no link holds {algorithm} playing {game_key}")
    if not 0 <= generation < _GENERATIONS:
        raise ValueError(f"no link holds generation {generation}")
    if len(table) != len(MOVES):
        raise ValueError(f"a table has {len(MOVES)} cells, not {len(table)}")
    # One number, in which each position has a digit whose base is its count of moves.
    number = 0
    for position, moves in enumerate(MOVES):
        if table[position] not in moves:
            raise ValueError(f"cell {table[position]} is no move in position {position}")
        number = number * len(moves) + moves.index(table[position])
    number = (number * _GENERATIONS + generation) * _LABELS + ALGORITHMS.index(algorithm)
    number = number * _LABELS + LEARNT_GAMES.index(game_key)
    code = digits_of(VERSION, 1) + digits_of(_BODY, 2) + digits_of(number, _BODY)
    return "#" + NAME + "=" + code + checksum(code)


def read_link(code: str) -> SharedNetwork:
    """From what follows `#network=`. Raises BadDocument."""
    number, game = divmod(_body(bare(code)), _LABELS)
    number, algorithm = divmod(number, _LABELS)
    number, generation = divmod(number, _GENERATIONS)
    if game >= len(LEARNT_GAMES) or algorithm >= len(ALGORITHMS):
        raise NewerVersion()
    table = []
    for moves in reversed(MOVES):
        number, choice = divmod(number, len(moves))
        table.append(moves[choice])
    if number:
        raise BadDocument(_(_DAMAGED))
    return SharedNetwork(LEARNT_GAMES[game], ALGORITHMS[algorithm], generation, table[::-1])


def _body(code: str) -> int:
    version, end = _number(code[:1]), _HEAD + _number(code[1:_HEAD])
    if len(code) < min(end, _HEAD + _BODY) + CHECK_DIGITS:
        raise BadDocument(_("it is cut short, so copy all of it"))
    if code[end : end + CHECK_DIGITS] != checksum(code[:end]):
        raise BadDocument(_(_DAMAGED))
    if version > VERSION:
        raise NewerVersion()
    if (version, end) != (VERSION, _HEAD + _BODY):
        raise BadDocument(_(_DAMAGED))
    return _number(code[_HEAD:end])


def _number(digits: str) -> int:
    try:
        return number_of(digits)
    except ValueError:
        raise BadDocument(_(_DAMAGED)) from None
