"""Why a player lost a game without its being played out, and the limits that a bot is held to."""

from engine.documents import is_whole
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_OUTPUT = 20_000  # characters in one move
MAX_SOURCE = 50_000  # characters, on the page
PATIENT_SECONDS = 2.0  # in an audit, and against a person
_MAX_DETAIL = 200
_CAUSES = {
    "nonsense": N_("it answered {detail}, which is not a square, such as 'b2' or (1, 1)"),
    "nothing": N_("it answered None, as if a return were missing"),
    "input": N_("it asked for input, but a bot has to choose by itself"),
    "taken": N_("it answered {detail}, but that square is taken"),
    "elsewhere": N_("it answered {detail}, but it must play in another board"),
    "forbidden": N_("it answered {detail}, but the rules do not allow that square now"),
    "error": N_("it raised {detail}"),
    "unwritten": N_("it has no function called move"),
    "time": N_("it took more than {detail} seconds, in an endless loop or too deep a search"),
    "memory": N_("it ran out of memory"),
    "output": N_("it printed more than {detail} characters in one move"),
    "crash": N_("it crashed"),
    "overflow": N_("it raised {detail}"),
    "encoding": N_("its file is not saved as UTF-8, and names no other encoding that fits it"),
    "exit": N_("it ended with exit status {detail}"),
    "hopeless": N_("it had hung at this move three games running"),  # only in saved results
}
ILLEGAL_SQUARE = ("taken", "elsewhere", "forbidden")
# After these its interpreter is not to be trusted, and trying again would take long.
_GRAVE = ("time", "memory", "crash", "overflow", "exit")


def time_limit(seconds: float) -> float:
    """For a move, where the levels think for `seconds`. It leaves room for a busy machine."""
    return 2 * seconds + 1


class Forfeit(Exception):
    """`line` is the bot's own, counted from 1, or 0 if none is to blame."""

    def __init__(self, kind: str, detail: str = "", line: int = 0, code: str = "") -> None:
        super().__init__(kind)
        self.kind, self.line = kind, line
        self.detail, self.code = detail[:_MAX_DETAIL], code[:_MAX_DETAIL]

    @property
    def is_grave(self) -> bool:
        return self.kind in _GRAVE

    def cause(self) -> str:
        digits = self.detail.replace(".", "", 1)
        is_limit = (
            self.kind in ("time", "output")
            and 0 < len(digits) < 9
            and not digits.strip("0123456789")
        )
        cause = _(_CAUSES[self.kind], detail=float(self.detail) if is_limit else self.detail)
        return _("on line {n} {cause}", cause=cause, n=self.line) if self.line else cause

    def data(self) -> "list[object]":
        return [self.kind, self.detail, self.line, self.code]


def read_forfeit(data: "Any") -> Forfeit:
    """Of a bot's own report, which may be anything."""
    if isinstance(data, list) and len(data) == 4 and is_whole(data[2], 0, 10**7):
        kind, detail, line, code = data
        if all(isinstance(text, str) for text in (kind, detail, code)) and kind in _CAUSES:
            return Forfeit(kind, detail, line, code)
    return Forfeit("crash")


def out_of_time(seconds: float) -> Forfeit:
    return Forfeit("time", f"{time_limit(seconds):g}")


def move_in(reply: "Any", legal_moves: "list[int]") -> int:
    """Of a session's reply. Raises Forfeit."""
    if not (type(reply.get("cell")) is int and reply["cell"] in legal_moves):
        raise read_forfeit(reply.get("forfeit"))
    return int(reply["cell"])
