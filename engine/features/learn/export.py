"""The player's games as a file: text to read, or CSV for a spreadsheet."""

from engine.app.address import query_of
from engine.app.settings import game_pairs
from engine.features.learn.past_games import opponent_of
from engine.spreadsheet import csv_line, kept_as_text
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.device import Device
    from engine.features.learn.past_games import PastGame

COLUMNS = ["date", "game", "opponent", "x", "o", "result", "practice", "moves", "link"]
CSV_HEAD = csv_line(COLUMNS)


def as_text(games: "list[PastGame]", device: "Device") -> "Generator[None, None, str]":
    parts = []
    for game in games:
        names, moves = game.names(), enumerate(game.moves.split(",") if game.moves else [])
        heading = [_time(game, device), game.settings.game.title(), game.verdict()]
        if game.is_practice:
            heading.append(_("Practice"))
        lines = [
            " · ".join([text for text in heading if text]),
            "X: {X}, O: {O}".format(**names),
            " ".join([f"{index + 1}. {name}" for index, name in moves]),
            _link(game, device),
        ]
        parts.append("\n".join(lines) + "\n\n")
        yield
    return "".join(parts)


def as_csv(games: "list[PastGame]", device: "Device") -> "Generator[None, None, str]":
    parts = []
    for game in games:
        names = game.names()
        cells = [_time(game, device), game.settings.game.key, opponent_of(game.against)]
        cells += [kept_as_text(names["X"]), kept_as_text(names["O"]), game.result]
        cells += [str(int(game.is_practice)), kept_as_text(game.moves.replace(",", " "))]
        parts.append(csv_line(cells + [kept_as_text(_link(game, device))]))
        yield
    return "".join(parts)


def _time(game: "PastGame", device: "Device") -> str:
    return "{}-{:02}-{:02} {:02}:{:02}".format(*device.local_time(game.at)) if game.at else ""


def _link(game: "PastGame", device: "Device") -> str:
    pairs = game_pairs(game.settings.game) + ([("setup", str(game.set_up))] if game.set_up else [])
    return device.page_url + query_of(pairs) + "#moves=" + game.moves
