"""Whatever the product writes out opens again in Open a game."""

import csv
import io
import textwrap

import pytest

from engine import text
from engine.app.languages import LANGUAGES
from engine.features.learn.export import CSV_HEAD, as_csv, as_text
from engine.features.learn.opening import read_pasted
from engine.features.learn.past_games import PastGame
from engine.rules import MoveError, format_moves, game_from_key, make_game
from engine.rules.catalog import all_games
from engine.rules.match import Match
from engine.work import finish
from tests.support.friends import Player
from tests.support.headless import Browser
from tests.support.languages import Compiled
from tests.support.searching import random_game
from tools.languages.catalogs import read

DEVICE = Browser().new_tab()
ULTIMATE = make_game("ultimate")
NAMES = [
    "b2",
    "X: 1.",
    "1. a1 2. c3",
    "Classic · Won",
    "#moves=a1",
    "uttt.ai",
    'a,"b";X',
    "http://x",
]
NAMES += ["puzzle=daily", "XO./.X./..O", "سارة"]


def played(game):
    return Match(game, random_game(game, 1))


def written(write, *matches, **more):
    games = []
    for match in matches:
        saved = {"slot": match.game.key + "/remote", "side": "X", "result": match.result or "O"}
        saved |= {"moves": format_moves(match.game, match.moves), "at": 30_000_000}
        games.append(PastGame(saved | more, match.game.key + "/remote/lost"))
    return finish(write(games, DEVICE))


def without_links(entries):
    return "\n".join(line for line in entries.split("\n") if not line.startswith("https://"))


def opened(pasted, key="vanishing"):
    return read_pasted(pasted, game_from_key(key), DEVICE.pairs)[0].key


@pytest.mark.parametrize("code", [code for code, _name in LANGUAGES])
def test_an_entry_opens_as_the_game_of_its_heading_in_any_language(code, monkeypatch):
    """If this fails after a title was translated anew, ./run translate adds that title."""
    matches = [played(game) for game in all_games()]
    with monkeypatch.context() as patch:
        if code != "en":
            patch.setattr(text, "language", Compiled(read(code)))
        entries = [without_links(written(as_text, each, practice=True)) for each in matches]
    assert [opened(entry) for entry in entries] == [match.key for match in matches]


def wrapped(entry, width):
    return "\n".join(textwrap.fill(line, width) for line in entry.split("\n"))


MANGLINGS = {
    "as it is": lambda entry: entry,
    "CRLF": lambda entry: entry.replace("\n", "\r\n"),
    "quoted twice": lambda entry: "Ann wrote:\n" + textwrap.indent(entry, "> > "),
    "in quotes": lambda entry: f"“{entry.strip()}”",
    "as code": lambda entry: f"```\n{entry}```",
    "double-spaced": lambda entry: entry.replace("\n", "\n\n"),
    "on one line": lambda entry: " ".join(entry.split()),
    "wrapped": lambda entry: textwrap.indent(wrapped(entry, 41), "> "),
    "in a letter": lambda entry: f"Look at this:\n{entry}\nWhy 1. e5?\n-- \nAnn",
    "with no date": lambda entry: "Look:\n" + entry.partition(" · ")[2],
    "with hard spaces": lambda entry: entry.replace(" ", "\u00a0"),
}


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
@pytest.mark.parametrize("key", ["ultimate", "5x5-line3-misere"])
def test_an_entry_survives_mail_and_chat_whatever_the_players_are_called(mangle, key):
    match = played(game_from_key(key))
    for name in NAMES:
        entry = written(as_text, match, names=[name, name])
        for pasted in (entry, without_links(entry), entry.strip()[:-3]):
            assert opened(mangle(pasted)) == match.key, mangle(pasted)


def test_a_name_is_never_taken_for_a_heading():
    entry = without_links(written(as_text, played(ULTIMATE), names=["· Classic ·", "· 4×4 · Won"]))
    assert opened(entry) == played(ULTIMATE).key


def test_an_entry_without_its_heading_is_of_the_chosen_game():
    entry = without_links(written(as_text, played(ULTIMATE), names=["b2", "a1"]))
    assert opened(entry.partition("\n")[2], "ultimate") == played(ULTIMATE).key


@pytest.mark.parametrize("sign", [",", ";", "\t"])
@pytest.mark.parametrize("columns", [8, 9])
def test_a_row_of_the_csv_opens_with_or_without_its_header_and_link(sign, columns):
    for name in NAMES:
        row = written(as_csv, played(ULTIMATE), names=[name, name])
        table = csv.reader(io.StringIO(CSV_HEAD + row))
        copied = io.StringIO()
        csv.writer(copied, delimiter=sign).writerows(row[:columns] for row in table)
        for pasted in (copied.getvalue(), copied.getvalue().splitlines()[1]):
            assert opened(pasted) == played(ULTIMATE).key


def test_a_row_of_the_arenas_csv_is_of_the_chosen_game():
    assert opened("x,o,result,moves\r\nbest,b2,draw,b2 a1", "4x4") == ("4x4", (5, 0))


TWO = (played(ULTIMATE), played(make_game("classic")))
ENTRY = without_links(written(as_text, TWO[1]))


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (written(as_text, *TWO), "more than one game"),
        (without_links(written(as_text, *TWO)), "more than one game"),
        (written(as_text, *TWO * 100), "more than one game"),
        (written(as_csv, *TWO * 100), "more than one game"),
        ("best,easy,X,b2 a1\neasy,best,O,a1 b2", "more than one game"),
        (ENTRY.replace("Classic", "Cubic"), "heading names no game"),
        (ENTRY.replace("2. ", "2. z"), r"move 2 \(z"),
        (without_links(written(as_text, Match(ULTIMATE), names=["1. e5", "b2"])), "no moves"),
        ("X,b2,O,b2 a1", "that square is taken"),
    ],
    ids=range(9),
)
def test_what_cannot_be_opened_names_the_cause(pasted, cause):
    with pytest.raises(MoveError, match=cause):
        opened(pasted)


def pasting(pasted):
    return Browser().open("?screen=learn").press("learn.open", pasted, "classic")


def test_the_page_says_which_game_the_heading_named():
    tab = pasting(without_links(written(as_text, played(ULTIMATE))))
    assert tab.match.key == played(ULTIMATE).key and "Ultimate" in tab.notice


def test_the_shared_result_of_the_days_puzzle_opens_that_puzzle():
    tab = Browser().open("?screen=challenges&puzzle=daily")
    start = tab.moves
    while not tab.app.board.is_over:
        tab.place(tab.app.board.right_moves()[0])
    other = pasting(tab.press("puzzles.share").asked("Share")[0].text)
    assert (other.moves, other["navigation"]["heading"]) == (start, "Puzzle of the day")


@pytest.mark.parametrize(
    "address",
    ["?screen=learn&view=setup&game=4x4&marks=XX--------------"]
    + ["?screen=learn&view=lesson&of=ultimate&step=2"],
)
def test_the_address_of_a_board_with_no_list_of_moves_opens(address):
    link = DEVICE.page_url + Browser().open(address).address
    assert pasting(f"See <{link}>.").address == address


def test_a_friends_move_opens_as_its_link_would():
    link = Player(1).play("b2")["share"]["link"]
    tab = pasting(f"Your move: {link}")
    assert (tab.screen, tab.moves, tab.app.board.side) == ("play", "b2", "O")
