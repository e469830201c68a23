"""A network's units side by side in one big integer.

Python spends far longer starting an operation than carrying it through a few hundred bytes. So
each unit's sum takes a 16-bit lane, an input's weights are one integer, and adding it updates
every unit at once. Rectifying and totalling the lanes takes five more operations:

    positive = lanes & signs
    value = (lanes & positive - (positive >> SIGN_SHIFT)) % MODULUS - ZERO
"""

import struct

LANE = 16
SIGN_SHIFT = LANE - 1
# One lane's worth is -1 modulo this, so a remainder adds and subtracts the lanes by turns.
MODULUS = (1 << LANE) + 1
# The remainder that stands for a value of zero; the last lane is a constant that centres it.
ZERO = 1 << LANE - 1


def signs(count: int) -> int:
    """A lane holds its sum plus 2**15, so its top bit says that the sum is not negative."""
    return int.from_bytes(b"\x00\x80" * count, "little")


def read_lines(path: str) -> "list[bytes]":
    """Of a file of weights. Each is parsed when first needed, so that the page is not held up."""
    with open(path, "rb") as file:
        return [line for line in file.read().splitlines() if line[:1] != b"#"]


def row_in(line: bytes) -> bytes:
    words = line.split()
    return struct.pack(f"<{len(words)}h", *map(int, words))


def packed(row: bytes) -> int:
    """From two's complement in each lane to one number, in which a negative lane borrows."""
    tops = signs(len(row) // 2)
    return (int.from_bytes(row, "little") ^ tops) - tops
