"""A forfeit as the page shows it: a clause, and under that the code to blame."""

from engine import text
from engine.bots.forfeit import Forfeit


def cause_of(forfeit: Forfeit) -> str:
    if not _is_split(forfeit):
        return forfeit.cause()
    return Forfeit(forfeit.kind, forfeit.detail.partition(":")[0], forfeit.line).cause()


def code_of(forfeit: "Forfeit | None") -> str:
    if not forfeit:
        return ""
    return (forfeit.code + "\n" + forfeit.detail).strip() if _is_split(forfeit) else forfeit.code


def _is_split(forfeit: Forfeit) -> bool:
    """Python's message cannot be read if it wraps within a right-to-left sentence."""
    return text.language.is_right_to_left and forfeit.kind in ("error", "overflow")
