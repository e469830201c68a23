"""Q-learning's values: of each move in one position, and of the moves of a game."""

from engine.features.lab.pictures.figure import box, dot, label, path
from engine.features.lab.pictures.squares import centre, piece, square, svg_of
from engine.learning.positions import CELLS, locate
from engine.learning.q_learning import WIN
from engine.text import _, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Point
    from engine.learning.learner import Learner, Lesson
    from engine.rules.match import Match

_BOARD, _PITCH = (176, 8), 61
_ZERO, _REACH, _ROW = 66, 26, 20  # of the bars


def value_words(value: int) -> str:
    """Out of 100."""
    shown = round(value * 100 / WIN)
    return number(shown, 0, is_signed=bool(shown))


def values_at(learner: "Learner", match: "Match") -> "dict[int, int]":
    """By the real board's empty cells."""
    game, position = match.game, match.position
    return {c: learner.table[locate(game.after(position, c))[0]] for c in match.legal_moves()}


def _style(value: int) -> str:
    return "gain" if value > 0 else "loss" if value < 0 else "even"


def _die(place: "Point") -> str:
    x, y = place
    pips = [dot("pip", (x + along, y + along), 1.2) for along in (-3, 0, 3)]
    return box("die", x - 6, y - 6, 12, 12, 3) + "".join(pips)


def values_picture(
    learner: "Learner", match: "Match", step: int, played: int, lesson: "Lesson | None"
) -> str:
    """The position before that step, beside the moves that have been played.

    `lesson` says which were made at random, and what changed if the learner has had it.
    """
    explored = lesson.explored if lesson else []
    changes = lesson.changes if lesson and learner.games > lesson.number else {}
    before, shapes = match.first(step), [label("note start", 2, 7, _("Its value for each move"))]
    values, marks = values_at(learner, before), before.marks()
    for cell in range(CELLS):
        x, y = place = centre(_BOARD, _PITCH, cell)
        is_made = step < played and cell == match.moves[step]
        shapes.append(square("slot", place, _PITCH))
        if marks[cell]:
            shapes.append(piece(marks[cell], place, 12))
            continue
        depth = 1 + abs(values[cell]) * 3 // (WIN + 1)
        shapes.append(square(f"worth {_style(values[cell])} d{depth}", place, _PITCH))
        shapes.append(label("value", x, y, value_words(values[cell])))
        shapes.append(square("ring", place, _PITCH) if is_made else "")
        shapes.append(_die((x + 18, y - 18)) if is_made and step in explored else "")
    shapes.append(path("rule", f"M{_ZERO} 18V198"))
    earlier = match.first(0)
    for move in range(CELLS):
        y = 28 + _ROW * move
        shapes.append(box("row", 0, y - 9.5, 170, 19, 6) if move == step else "")
        shapes.append(label("note", 7, y, move + 1))
        if move < played:
            earlier = earlier.played(match.moves[move])
            value = learner.table[locate(earlier.position)[0]]
            shapes += [piece("XO"[move % 2], (20, y), 3.5), _bar(value, y, move in changes)]
            shapes.append(_die((33, y)) if move in explored else "")
            was = value_words(changes[move][0]) + " → " if move in changes else ""
            style = "count end" if was else "note end"
            shapes.append(label(style, 167, y, was + value_words(value)))
    return svg_of(shapes)


def _bar(value: int, y: float, is_new: bool) -> str:
    length = max(abs(value) * _REACH / WIN, 1.5)
    style = "bar " + _style(value) + (" new" if is_new else "")
    return box(style, _ZERO - length if value < 0 else _ZERO, y - 5, length, 10, 2)
