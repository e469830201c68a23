"""A board as SVG, for a notebook.

It has a background of its own, since a notebook's may be light or dark, and no ids or style sheet,
since those would reach the other pictures on the page.
"""

from engine.rules import DRAW, cell_name
from engine.rules.game import SmallBoard
from engine.rules.match import Match

_PAPER, _INK, _GRID = "#fdfcf8", "#33373d", "#b4b8bf"
_LAST_MOVE, _PLAYABLE, _BETTER = "#ffe58f", "#d5efd8", "#14672f"
_COLOURS = {"X": "#1859b8", "O": "#c23b14"}
_WON = {"X": "#dfe9fa", "O": "#fbe3da", DRAW: "#e4e5e7"}
# A square is 10 units wide, and the board's top left corner is at 0, 0.
_SQUARE = 10

Box = tuple[float, float, float]  # left, top and width


def svg_of(match: Match, played: int | None = None, better: int | None = None) -> str:
    """A move that should not have been `played` is faint and dashed, and a `better` one ticked."""
    game = match.game
    small_boards = game.small_boards(match.position)
    boxes = [_box(game.size, cell) for cell in range(game.size**2)]
    areas = [(_area(boxes, board), board) for board in small_boards]
    scale = 5 if game.size <= 5 else 3.4  # pixels to a unit
    width, margin, edge = game.size * _SQUARE, 22 / scale, 8 / scale
    whole = margin + width + edge

    parts = [f"<title>{_title(match)}</title>", _tint((-margin, -margin, whole), _PAPER)]
    for area, board in areas:
        if board.result or board.playable:
            parts.append(_tint(area, _WON.get(board.result, _PLAYABLE)))
    if match.last_move is not None:
        parts.append(_tint(boxes[match.last_move], _LAST_MOVE))
    parts += [_outline(box, _GRID, 1 / scale) for box in boxes]
    parts += [_outline(area, _INK, 2 / scale) for area, _board in areas]

    faded = {cell for _area, board in areas if board.result for cell in board.cells}
    faded |= {cell for cell, moves in match.lifetimes().items() if moves == 1}
    for cell, mark in enumerate(match.marks()):
        if mark:
            parts.append(_mark(mark, boxes[cell], 0.4 if cell in faded else 1))
    parts += [_mark(board.result, area, 0.9) for area, board in areas if board.result in _COLOURS]
    for line in game.winning_lines(match.position):
        parts.append(_stroke_through(boxes[line[0]], boxes[line[-1]], 4 / scale))

    if played is not None:
        parts += [_mark(match.turn, boxes[played], 0.4), _dashes(boxes[played])]
    if better is not None:
        parts.append(_tick(boxes[better]))

    parts.append(_coordinates(match, margin, 13 / scale))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{whole * scale:.0f}" '
        f'height="{whole * scale:.0f}" viewBox="{-margin:g} {-margin:g} {whole:g} {whole:g}" '
        f'fill="none" stroke-linecap="round">{"".join(parts)}</svg>'
    )


def _title(match: Match) -> str:
    if match.result is None:
        return f"{match.game.key}: {match.turn} to move"
    return f"{match.game.key}: " + ("a draw" if match.result == DRAW else f"{match.result} won")


def _box(size: int, cell: int) -> Box:
    return cell % size * _SQUARE, cell // size * _SQUARE, _SQUARE


def _area(boxes: list[Box], board: SmallBoard) -> Box:
    left, top, _width = boxes[board.cells[0]]
    return left, top, boxes[board.cells[-1]][0] + _SQUARE - left


def _centre(box: Box) -> tuple[float, float]:
    return box[0] + box[2] / 2, box[1] + box[2] / 2


def _rectangle(box: Box, paint: str) -> str:
    return f'<rect x="{box[0]:g}" y="{box[1]:g}" width="{box[2]:g}" height="{box[2]:g}" {paint}/>'


def _tint(box: Box, colour: str) -> str:
    return _rectangle(box, f'fill="{colour}"')


def _outline(box: Box, colour: str, width: float) -> str:
    return _rectangle(box, f'stroke="{colour}" stroke-width="{width:g}"')


def _mark(side: str, box: Box, opacity: float) -> str:
    (x, y), reach = _centre(box), box[2] / 4
    paint = f'stroke="{_COLOURS[side]}" stroke-width="{box[2] / 10:g}" opacity="{opacity:g}"'
    if side == "O":
        return f'<circle cx="{x:g}" cy="{y:g}" r="{reach * 1.1:g}" {paint}/>'
    left, right, top, bottom = x - reach, x + reach, y - reach, y + reach
    strokes = f"M{left:g} {top:g}L{right:g} {bottom:g}M{right:g} {top:g}L{left:g} {bottom:g}"
    return f'<path d="{strokes}" {paint}/>'


def _dashes(box: Box) -> str:
    inner = (box[0] + 1, box[1] + 1, box[2] - 2)
    return _rectangle(inner, f'stroke="{_INK}" stroke-width="0.5" stroke-dasharray="1 1.2"')


def _tick(box: Box) -> str:
    x, y = _centre(box)
    return f'<path d="M{x - 2.4:g} {y:g}l1.7 2l3.1 -4" stroke="{_BETTER}" stroke-width="1.2"/>'


def _stroke_through(first: Box, last: Box, width: float) -> str:
    (x1, y1), (x2, y2) = _centre(first), _centre(last)
    paint = f'stroke="{_INK}" stroke-width="{width:g}"'
    return f'<line x1="{x1:g}" y1="{y1:g}" x2="{x2:g}" y2="{y2:g}" {paint}/>'


def _coordinates(match: Match, margin: float, height: float) -> str:
    game, labels = match.game, []
    outside, drop = -margin / 2, height * 0.35  # text is placed by its baseline, not its middle
    for n in range(game.size):
        name = cell_name(game, n * game.size + n)
        along = (n + 0.5) * _SQUARE
        labels.append(f'<text x="{along:g}" y="{outside + drop:g}">{name[0]}</text>')
        labels.append(f'<text x="{outside:g}" y="{along + drop:g}">{name[1:]}</text>')
    font = f'font-family="sans-serif" font-size="{height:g}" text-anchor="middle"'
    return f'<g fill="{_INK}" {font}>{"".join(labels)}</g>'
