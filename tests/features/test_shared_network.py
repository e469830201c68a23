"""“Can you beat my network?”, from the reader's side."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

from engine.base32 import checksum
from engine.learning.link import write_link
from engine.learning.positions import MOVES, OPEN, POSITIONS
from engine.players.audited import untrained
from engine.players.perfect import best_moves
from engine.rules import make_game, other_side
from tests.support import headless

LINKS = json.loads((Path(__file__).parents[1] / "fixtures" / "network-links-1.json").read_bytes())
LINK = LINKS["untrained"]
HEADING = "Can you beat my network?"


class Tab(headless.Tab):
    def reload(self):
        super().reload().browser.run(until=lambda: self.app.is_ready)
        return self


class Browser(headless.Browser):
    def new_tab(self):
        return Tab(self)


def ways(tab):
    return tab["shared-network"]["ways"]


def follow(tab, line):
    """The player's moves of that game. The network must make the rest."""
    for cell in line["XO".index(tab.app.board.side) :: 2]:
        tab.await_reply().place(cell)
    assert list(tab.await_reply().match.moves) == line
    return tab


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize(
    ("name", "game", "title"),
    [
        ("untrained", "classic", "Classic · NEAT, generation 0"),
        ("reverse", "classic-misere", "Reverse · DES-HyperNEAT, generation 0"),
    ],
)
def test_a_stored_link_plays_and_counts_as_its_network_does(name, game, title, side):
    network, seat = untrained("neat", game), other_side(side)
    tab = Browser().open("?side=" + side + LINKS[name])
    assert (tab["navigation"]["heading"], tab["shared-network"]["name"]) == (HEADING, title)
    assert ways(tab) == f"There are {network.losing_lines_as[seat]} ways to beat it as {side}."
    assert follow(tab, network.losing_line[seat])["result"]["verdict"] == "You win!"
    assert not tab.threads and "training" not in tab.app.features.loaded
    assert tab.press("ending.again").moves == "" and tab.app.board.side == side


def test_an_unbeatable_one_is_proven_here():
    tab = Browser().open(LINKS["unbeatable"])
    assert ways(tab).startswith("Proven unbeatable") and tab.spoken[-1].startswith(ways(tab))
    tab.play_out()
    assert (tab["result"]["verdict"], tab["result"]["step_up"]) == ("The network wins", "")
    moves = tab.match.moves
    assert tab.press("coach.review").app.board.whole_match.moves == moves
    assert tab.press("back")["navigation"]["heading"] == HEADING


def test_the_other_side_is_offered_if_only_that_can_win():
    game = make_game("classic")
    table = [
        best_moves(game, position)[0] if sum(position).bit_count() % 2 else moves[0]
        for position, moves in zip(POSITIONS[:OPEN], MOVES, strict=True)
    ]
    tab = Browser().open(write_link("classic", "neat", 3, table))
    assert ways(tab).startswith("You cannot beat it as X. There are ")
    assert ways(tab).endswith(" as O.") and tab["shared-network"]["other_side_style"] == "primary"
    tab.play_out()
    assert (tab["result"]["step_up"], tab["shared-network"]["other_side"]) == ("Play as O", "")
    assert tab.press("ending.move_on").await_reply().moves == "a1"
    assert ways(tab).startswith("There are ") and not tab["shared-network"]["other_side_style"]


def test_a_reload_back_and_undo_keep_the_game():
    tab = Browser().open(LINK).press("screen.change_sides").await_reply().place("b2")
    moves = tab.reload().await_reply().moves
    assert len(moves.split()) == 3 and len(tab.history) == 1
    assert tab.press("screen.lab")["navigation"]["shows_lab"]
    assert tab.back().moves == moves
    tab.forward().reload().back().browser.run()
    assert tab.moves == moves
    assert tab.press("screen.change_sides").moves == ""
    assert (tab.press("undo").moves, tab.app.board.side) == (moves, "O")
    assert tab.press("sharing.share")["share"]["link"] == tab.page_url + LINK


def test_nothing_of_the_readers_own_changes():
    browser = Browser({"scores": {"4x4/easy": {"won": 4, "streak": 4, "best": 4}}})
    tab = browser.open("?game=4x4&level=easy").place("a1").await_reply()
    own, saved = tab.moves, dict(browser.store.texts)
    follow(tab.open(LINK), untrained("neat").losing_line["O"])
    tab.press("screen.change_sides").play_out()
    assert "no help" in tab.new_game().await_reply().press("coach.hint").notice
    browser.run()
    assert (browser.store.texts, browser.records) == (saved, {})
    assert (tab.press("back").moves, tab.streak, tab.app.home.side) == (own, 4, "X")


@pytest.mark.parametrize("played", ["a1,a2,b1,b2,c1", "a1,a1", "nonsense"])
def test_moves_that_it_would_not_have_made_are_refused(played):
    tab = Browser().open("?played=" + played + LINK)
    assert tab.moves == "" and "not this network's" in tab.notice


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK[:150] + "…", "It is cut short"),
        ("#network", "It is cut short"),
        (LINK[:99] + LINK[100:] + "0", "It is damaged"),
        ("#network=2011" + checksum("2011"), "It comes from a newer version"),
    ],
    ids=["cut", "empty", "damaged", "newer"],
)
def test_a_bad_link_is_refused_with_the_cause(link, cause):
    tab = Browser().open(link)
    assert tab.notice.startswith("That link could not be opened. " + cause)
    assert tab["navigation"]["heading"] == "Play"


@pytest.mark.parametrize(
    "address",
    [LINK + ").", "?fbclid=1" + LINK + "?utm_source=chat", "?" + quote(quote(LINK))],
    ids=["punctuation", "trackers", "escaped twice"],
)
def test_it_opens_after_a_chat_app_has_had_it(address):
    assert ways(Browser().open(address)) == "There are 511 ways to beat it as X."


def test_it_can_be_pasted_into_open_a_game():
    def pasted(text):
        tab.visit("play").visit("learn").press("learn.open", text, "classic").browser.run()
        return tab

    tab = Browser().open()
    url = tab.page_url + LINK
    for text in (f"Win in 3 moves! ({url[:70]}\n> {url[70:]}).", f"[{url}]({url}) Go on"):
        assert ways(pasted(text)) == "There are 511 ways to beat it as X."
    assert "more than one" in pasted(url + " " + LINKS["reverse"])["learn"]["problem"]
    assert "cut short" in pasted(url[:-9]).notice
