"""How wide the tabs in some code's indentation were meant to be."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    # A statement's indentation, and whether the one before it ends in a colon.
    Statement = tuple[bytes, bool]

PYTHONS_WIDTH = 8
_WIDTHS = (4, PYTHONS_WIDTH, 2, 3)  # the likeliest first, which is also how the editor draws them
_NO_BLOCK = -1


def expanded(indent: bytes, width: int) -> bytes:
    *before_tabs, last = indent.split(b"\f")[-1].split(b"\t")  # a form feed starts the count again
    columns = 0
    for spaces in before_tabs:
        columns += len(spaces)
        columns += width - columns % width
    return b" " * (columns + len(last))


def tab_width(statements: "list[Statement]") -> "Generator[None, None, tuple[int, bool]]":
    """The width, and whether Python accepts the tabs as they are. If so, it keeps the blocks."""
    depths = {}
    for width in _WIDTHS + (1,):
        depths[width] = yield from _depths(statements, width)
    if depths[1] == depths[PYTHONS_WIDTH]:  # this is Python's own test
        return [width for width in _WIDTHS if depths[width] == depths[1]][0], True
    faults = []
    for width in _WIDTHS:
        faults.append(_faults(statements, depths[width]))
        yield
    return _WIDTHS[faults.index(min(faults))], False


def _depths(statements: "list[Statement]", width: int) -> "Generator[None, None, list[int]]":
    """How many blocks each statement is within."""
    blocks, depths = [0], []
    for indent, _follows_colon in statements:
        column = len(expanded(indent, width))
        if column > blocks[-1]:
            blocks.append(column)
        while column < blocks[-1]:
            blocks.pop()
        depths.append(len(blocks) - 1 if column == blocks[-1] else _NO_BLOCK)
        yield
    return depths


def _faults(statements: "list[Statement]", depths: "list[int]") -> int:
    count = before = 0
    for (_indent, follows_colon), depth in zip(statements, depths):
        if depth == _NO_BLOCK or (depth > before) != follows_colon:
            count += 1
        if depth != _NO_BLOCK:
            before = depth
    return count
