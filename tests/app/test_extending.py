"""A new game, opponent or screen is one class and one line in a registry."""

import sys

import pytest

from engine.app import manifest
from engine.app.feature import Feature
from engine.app.screen import Screen
from engine.features.play.opponents import OPPONENTS, Machine
from engine.rules.catalog import GAMES
from engine.rules.game import Game, bits_of
from engine.rules.grid import lines_on
from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser

LINES = lines_on(3, 3)
LEAVES = "a1 b1 c1 b2 a2 c2 b3"  # X's fourth mark takes the place of its first


class Fading(Game):
    """Each side keeps its last three marks. A position ends with the number of moves made, and
    the cells of the marks, oldest first."""

    name, label, size, start = "fading", "Fading", 3, (0, 0, 0)

    def rule_card(self):
        return "Get three in a row.", "Your oldest mark leaves."

    def turn(self, position):
        return "XO"[position[2] % 2]

    def legal_moves(self, position):
        is_over = self.outcome(position) is not None
        return [] if is_over else [cell for cell in range(9) if cell not in position[3:]]

    def after(self, position, cell):
        cells = (*position[3:], cell)[-6:]
        return (bits_of(cells[-2::-2]), bits_of(cells[::-2]), position[2] + 1, *cells)

    def outcome(self, position):
        return -1 if self.winning_lines(position) else 0 if position[2] == 30 else None

    def winning_lines(self, position):
        return [line for line in LINES if bits_of(line) == position[1]]


class Corner(Machine):
    name, label = "corner", "Corner"

    async def move(self, board):
        return max(board.match.legal_moves())


@pytest.fixture(autouse=True)
def registered():
    GAMES.append(Fading)
    OPPONENTS.append(Corner())
    yield
    GAMES.pop()
    OPPONENTS.pop()


def test_a_game_whose_marks_leave_is_chosen_played_saved_and_undone():
    tab = Browser().open()
    assert tab.sheet["tiles"]["games"][-1]["label"] == "Fading"
    tab.choose("game", "fading").play(LEAVES).reload()
    assert (tab.match.marks()[0], tab.view.status) == ("", "Computer is thinking…")
    assert tab["matchup"]["rule"].endswith(" Your oldest mark leaves.")
    assert tab.press("coach.undo").match.marks()[0] == "X"
    assert tab.press("keys.digit", 8).moves == LEAVES
    assert tab.play("a1").press("sharing.share")["share"]["link"].endswith("b3,a1")


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "best"])
def test_every_level_plays_it_to_the_end(level):
    tab = Browser().open(f"?game=fading&level={level}")
    assert tab.play_out() and sum(tab.tally()) == 1
    assert level != "best" or (tab.match.result, tab["matchup"]["title"]) == (
        "O",
        "Fading · Expert",
    )


def test_the_coach_advises_and_reviews_it_by_its_own_rules():
    # X has a1 and b1, but a1 leaves as c1 is played. O's own oldest mark is no part of its line.
    tab = Browser().open("?game=fading&opponent=friend").play("a1 c3 b1 a2 b3 b2")
    tab.press("coach.values").searches()
    assert tab.view.notes[2].speech != "win in 1 move"
    tab.play("c1").press("coach.hint").searches()
    assert tab.view.notes[5].speech == "hint, win in 1 move"
    assert tab.play("c2").press("coach.review").searches() and len(tab.app.board.report.scores) == 9
    assert "Move 7" in tab.app.board.summary()


def test_friends_play_it_by_link():
    ann, bob = Player(1, query="opponent=remote&game=fading"), Player(2)
    play_by_link(ann, bob, LEAVES + " a1")
    assert ann.moves == bob.moves == LEAVES + " a1"


def test_a_new_opponent_is_offered_played_and_scored():
    tab = Browser().open()
    assert tab.sheet["opponents"][-1]["label"] == "Corner"
    assert tab.choose("opponent", "corner").play_out() == "X"
    assert (tab.moves, tab.reload().streak) == ("a1 c3 b1 b3 c1", 1)
    assert tab["matchup"]["title"] == "Classic · Corner"


class Counter(Screen):
    title, section, view, count = "Counter", "learn", "counter", 0

    def fill(self, view):
        view.panels["counter"] = {"count": self.count}

    def on_add(self):
        self.count += 1


class Counting(Feature):
    def open_link(self, address):
        self.app.show(Counter(self.app))


def test_a_new_screen_opens_by_its_address_waits_in_its_section_and_leads_back(monkeypatch):
    entry = manifest.Entry("counting.feature.Counting", views="learn/counter")
    monkeypatch.setitem(sys.modules, entry.module, sys.modules[__name__])
    monkeypatch.setitem(manifest.FEATURES, "counting", entry)
    monkeypatch.setitem(manifest.VIEWS, "learn/counter", "counting")
    tab = Browser().open("?screen=learn&view=counter").press("screen.add")
    assert (tab["navigation"]["heading"], tab["navigation"]["has_board"]) == ("Counter", False)
    assert "counter" not in tab.visit("play").place("b2").view.panels
    assert (tab.visit("learn")["counter"], tab.address) == (
        {"count": 1},
        "?screen=learn&view=counter",
    )
    assert "learn" in tab.press("back").view.panels
