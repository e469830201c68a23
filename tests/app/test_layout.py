"""A board is drawn by its layout, whichever game it belongs to."""

import re

import pytest

from engine.app.board.layout import layout_of
from engine.app.board.picture import picture_of
from engine.rules import game_from_key
from engine.rules.catalog import GAMES
from engine.rules.grid import Grid
from engine.rules.match import Match
from tests.support.headless import Browser
from tools.checkout import ROOT


def plain(size):
    return type("Plain", (Grid,), {"name": "plain", "label": "Plain", "size": size, "line": 5})


def test_a_plain_9x9_is_not_drawn_as_ultimate():
    games = [plain(9)(), *map(game_from_key, ("ultimate", "classic", "5x5"))]
    assert [*map(layout_of, games)] == ["dense plain", "dense nested", "roomy plain", "roomy plain"]
    seams = [picture_of(Match(game))["grid_path"] for game in games[:2]]
    assert seams == ["", "M30 0v90M0 30h90M60 0v90M0 60h90"]


def test_a_plain_9x9_takes_a_row_and_a_column_from_the_keys():
    GAMES.append(plain(9))
    try:
        tab = Browser().open("?game=plain&opponent=friend")
        assert tab.press("keys.digit", 3).press("keys.digit", 7).moves == "g3"
    finally:
        GAMES.pop()


@pytest.mark.parametrize(
    ("size", "cells", "box"),
    [
        (6, [0], "0 0 60 60"),
        (9, [], "0 0 90 90"),
        (9, [40], "20 20 50 50"),
        (15, [0], "0 0 50 50"),
        (15, [224], "100 100 50 50"),
        (15, [108, 116], "30 30 90 90"),
        (15, [0, 14], "0 0 150 150"),
    ],
)
def test_the_picture_of_a_dense_board_is_cropped_to_its_marks(size, cells, box):
    match = Match(plain(size)(), cells)
    assert picture_of(match)["box"] == box
    assert picture_of(match, whole=True)["box"] == f"0 0 {size * 10} {size * 10}"


def test_the_board_and_its_styles_name_no_game_and_no_size():
    files = [ROOT / "index.html", *ROOT.glob("page/**/*.css"), *ROOT.glob("page/**/*.py")]
    named = re.compile("|".join(["data-size", *(rf"\b{kind.name}\b" for kind in GAMES)]), re.I)
    assert [file.name for file in files if named.search(file.read_text("utf-8"))] == []


def test_no_rule_after_a_has_could_match_a_square():
    """Chromium pools those rules' subjects, and restyles whatever could be one of them at almost
    any change. With 225 squares that took most of a move's time."""
    subjects = set()
    for file in ROOT.glob("page/**/*.css"):
        styles = re.sub(r"/\*.*?\*/", "", file.read_text("utf-8"), flags=re.S)
        for heading in re.findall(r"([^{};]*)\{", styles):
            heading, count = heading.replace(":has(", "@("), 1
            while count:  # what :is() lists is kept, and other brackets go, innermost first
                heading, count = re.subn(r"(:is)?\(([^()]*)\)", _flattened, heading)
            for selector in heading.split(","):
                *before, subject = selector.split() or [""]
                if any(part.find("@") > 0 for part in before):
                    subjects |= set(subject.split("|"))
    assert len(subjects) > 20
    could_match = r"$|[:*]|button|div|\[(role|data-cell|data-mark)"
    assert [subject for subject in subjects if re.match(could_match, subject)] == []


def _flattened(found):
    return "|".join(each.split()[-1] for each in found[2].split(",")) if found[1] else ""
