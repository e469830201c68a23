"""What the name of a file or a folder says about whose it is."""

import re
from typing import NamedTuple

from engine.handins.tree import File, Node
from engine.rules import GAME_NAMES

_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assign(?P<kind>submission_file|(?:submission|feedback)_[a-z]+)"
    r"_?(?P<rest>.*)"
)
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?:(?:LATE|late)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d{1,20})_(?P<rest>.+)|(?:text|link)\.html)"
)
_DATE = re.compile(r"_(20\d\d_\d\d?|\d\d?_\d\d?_20\d\d|20\d{6}_\d{4,6})[_.]")
# Canvas adds these when a student has uploaded a file of that name before.
_UPLOADED_AGAIN = re.compile(r"(-\d{1,3})?(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?=\.\w+$)")
_NUMBERED = re.compile(r" ?\(\d+\)$")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_HELPERS = "helper helpers util utils lib test tests conftest setup init runner common config"
_WORK = (
    "bot bots mybot main tictactoe tic tac toe ttt player agent game minimax random easy medium"
    " hard best move my the of py python src source code app project assignment homework hw lab"
    " lesson task submission submissions solution starter template example sample untitled final"
    " old new v version draft attempt try copy backup fixed late master files data docs folder"
    " archive download downloads desktop documents readme report notes instructions rubric marks"
    " work reverse feedback images screenshot screenshots"
    " grades index requirements license copia tarea informe kopie abgabe aufgabe 副本 作业 نسخة"
)
_HELPER_WORDS = set(_HELPERS.split())
_COMMON_WORDS = _HELPER_WORDS | {*_WORK.split(), *GAME_NAMES}


class Label(NamedTuple):
    """What a learning platform has made of a hand-in's name."""

    platform: str
    student: str
    id: str  # the student's, there
    name: str  # as the student had it, or "" for a folder of all the student's files
    upload: int = 0  # a later one is higher
    is_work: bool = True  # and not a comment, or text typed into a form


def platform_label(node: Node) -> Label | None:
    if found := _MOODLE.fullmatch(node.name):
        is_work = found["kind"] == "submission_file"
        return Label("moodle", found["name"], found["id"] or "", found["rest"], 0, is_work)
    found = _CANVAS.fullmatch(node.name)
    if not found or _DATE.match(node.name, found.end("name")):
        return None
    name, upload = found["rest"] or "", int(found["upload"] or 0)
    return Label("canvas", found["name"], found["id"], name, upload, bool(name))


def original_name(upload: str) -> str:
    """bot.py, for Canvas's bot-1.py."""
    return _UPLOADED_AGAIN.sub("", upload, count=1)


def labels_in(nodes: list[Node]) -> dict[Node, Label]:
    """Of those in a class's folder that have one."""
    labels = {node: label for node in nodes if (label := platform_label(node))}
    files = [node for node in nodes if node not in labels and isinstance(node, File)]
    halves = {file: unnumbered(file.stem).rpartition(" - ")[::2] for file in files}
    halves = {file: pair for file, pair in halves.items() if all(pair)}
    firsts, seconds = ({pair[side] for pair in halves.values()} for side in (0, 1))
    # The title is the half that is the same for everyone.
    is_student_first = len(firsts) > len(seconds) and not any(map(is_common, firsts))
    for file, (title, student) in halves.items():
        if is_student_first or is_common(student):
            title, student = student, title
        if not is_common(student):
            number = file.stem.removeprefix(unnumbered(file.stem))  # it may be a namesake's
            labels[file] = Label("classroom", student, number, title + file.suffix)
    return labels


def unnumbered(stem: str) -> str:
    """bot, for the bot(1) that Drive and browsers make of a second file of that name."""
    return _NUMBERED.sub("", stem)


def words_of(text: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(text)}


def is_common(stem: str) -> bool:
    """Whether anybody might call their work this, so that it names nobody."""
    words = words_of(stem)
    return bool(words) and words <= _COMMON_WORDS


def is_for_a_helper(stem: str) -> bool:
    return is_common(stem) and not _HELPER_WORDS.isdisjoint(words_of(stem))
