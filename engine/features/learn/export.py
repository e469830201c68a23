"""The player's games as a file: text to read, or CSV for a spreadsheet."""

from engine.app.settings import game_pairs, query_of
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.device import Device
    from engine.features.learn.past_games import PastGame

COLUMNS = ("date", "game", "opponent", "x", "o", "result", "practice", "moves", "link")
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes the file for its own code page
_FORMULA_SIGNS = "=+-@＝＋－＠"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def as_text(games: "list[PastGame]", device: "Device") -> "Generator[None, None, list[object]]":
    parts: "list[object]" = []
    for game in games:
        names, moves = game.names(), enumerate(game.moves.split(",") if game.moves else [])
        heading = [_time(game, device), game.settings.game.title(), game.verdict()]
        lines = [
            " · ".join([text for text in heading + [_("Practice") * game.is_practice] if text]),
            _("X: {x}, O: {o}", x=names["X"], o=names["O"]),
            " ".join([f"{index + 1}. {name}" for index, name in moves]),
            _link(game, device),
        ]
        parts.append("\n".join(lines) + "\n\n")
        yield
    return parts


def as_csv(games: "list[PastGame]", device: "Device") -> "Generator[None, None, list[object]]":
    parts: "list[object]" = [_BYTE_ORDER_MARK + ",".join(COLUMNS) + "\r\n"]
    for game in games:
        names = game.names()
        cells = [_time(game, device), game.settings.game.key, game.kind]
        cells += [_as_text_cell(names["X"]), _as_text_cell(names["O"]), game.result]
        cells += [str(int(game.is_practice)), _as_text_cell(game.moves.replace(",", " "))]
        cells.append(_as_text_cell(_link(game, device)))
        parts.append(",".join(['"' + cell.replace('"', '""') + '"' for cell in cells]) + "\r\n")
        yield
    return parts


def _as_text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number, a date or a truth value.
    Some split rows at semicolons, whatever the quotes."""
    for sign in _FORMULA_SIGNS + '" ':
        text = text.replace(";" + sign, ";'" + sign)
    first, words = text[:1], text.lower().replace("-", " ").split()
    is_word = first.isalpha() or (first > "\x7f" and first not in _FORMULA_SIGNS + "€£¥−")
    is_date = len(words) == 2 and words[0][:3] in _MONTHS and words[1].isdigit()
    is_safe = not text or (is_word and not is_date and text.lower() not in ("true", "false"))
    return text if is_safe else "'" + text


def _time(game: "PastGame", device: "Device") -> str:
    return "{}-{:02}-{:02} {:02}:{:02}".format(*device.local_time(game.at)) if game.at else ""


def _link(game: "PastGame", device: "Device") -> str:
    return device.page_url + query_of(game_pairs(game.settings.game)) + "#moves=" + game.moves
