"""Takes out of Python source what MicroPython would read only to ignore.

It parses every module at each visit, so docstrings, comments and annotations cost start-up time.
Line numbers are kept, so a traceback still points into the real file.
"""

import ast
import io
import itertools
import tokenize
from collections.abc import Iterator

Point = tuple[int, int]  # a line, counted from 1, and an offset in its UTF-8 bytes
Cut = tuple[Point, Point, bytes]  # from, to, and what goes in its place


def slim(source: str) -> str:
    data = source.encode()
    line_starts = [0, 0, *itertools.accumulate(map(len, data.splitlines(keepends=True)))]
    pieces, done = [], 0
    for first, last, replacement in sorted([*_unused(ast.parse(source)), *_comments(source)]):
        start, end = (line_starts[line] + offset for line, offset in (first, last))
        if start >= done:  # otherwise it lies inside something already cut
            pieces += [data[done:start], replacement, b"\n" * (last[0] - first[0])]
            done = end
    return b"".join([*pieces, data[done:]]).decode()


def _start(node: ast.stmt | ast.expr | ast.arg) -> Point:
    return node.lineno, node.col_offset


def _end(node: ast.stmt | ast.expr) -> Point:
    assert node.end_lineno is not None and node.end_col_offset is not None
    return node.end_lineno, node.end_col_offset


def _unused(tree: ast.Module) -> Iterator[Cut]:
    for node in ast.walk(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        if isinstance(node, ast.stmt) and (is_docstring or is_for_types):
            yield _start(node), _end(node), b"pass"
        elif isinstance(node, ast.arg) and node.annotation:
            yield _start(node), _end(node.annotation), node.arg.encode()
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            returns = node.returns
            if returns and returns.lineno == returns.end_lineno:
                yield _start(returns), _end(returns), b"0"


def _comments(source: str) -> Iterator[Cut]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            offset = len(token.line[:column].rstrip().encode())
            yield (line, offset), (line, len(token.line.rstrip("\n").encode())), b""
