"""A game that writes only `legal_moves` is held to them, wherever a move can come from."""

from itertools import product

import pytest

from engine.bots.answers import cell_answered
from engine.bots.board import Board
from engine.bots.forfeit import Forfeit
from engine.remote import Refused
from engine.remote.channel import Channel
from engine.remote.links import Play, read_link
from engine.remote.report import Report, Round
from engine.rules import IllegalMove, format_moves, parse_moves
from engine.rules.diagrams import read_diagram, set_up
from engine.rules.match import Match
from engine.rules.ultimate import ANY_BOARD, Ultimate
from tests.support.friends import Player
from tests.support.headless import Browser
from tests.support.variants import Gravity, listed

FLOATS = "the rules do not allow that square now"


@pytest.fixture(autouse=True)
def game():
    yield from listed(Gravity)


def test_a_player_cannot_place_a_floating_mark():
    for tab in (Browser().open("?game=gravity"), Player(1, query="opponent=remote&game=gravity")):
        assert (tab.place("c3").moves, tab.notice) == ("", FLOATS.capitalize() + ".")
        assert tab.place("c5").moves == "c5"


def test_nor_can_a_link_or_a_save():
    assert f"Move 2 (c3): {FLOATS}" in Browser().open("?game=gravity#moves=c5,c3").notice
    tab = Browser().open("?game=gravity&opponent=friend").play("c5 c4")
    assert tab.reload().moves == "c5 c4"
    texts = tab.browser.store.texts
    texts.update({key: text.replace("c5,c4", "c5,c3") for key, text in texts.items()})
    assert tab.reload().moves == ""


def test_nor_can_a_friend(game):
    report = Report("0123abcd", 0, 0, Round(game, parse_moves(game, "c5")))
    message = Channel().write(report)
    assert Channel().read(message).current.moves == (22,)
    with pytest.raises(Refused, match=FLOATS):
        Channel().read(message.replace('"c5"', '"c3"'))
    report.current.moves = (12,)
    with pytest.raises(Refused, match=FLOATS):
        read_link(Play(report).code())


def test_nor_can_a_bot(game):
    with pytest.raises(IllegalMove, match=f"c3 cannot be played: {FLOATS}"):
        Board("gravity").after("c3")
    with pytest.raises(IllegalMove, match=FLOATS):
        Board("gravity", ["c3"])
    with pytest.raises(Forfeit) as forfeit:
        cell_answered(Match(game), "c3")
    assert forfeit.value.cause() == f"it answered 'c3', but {FLOATS}"


def test_a_position_is_set_up_by_moves_that_the_rules_allow(game):
    match = set_up(game, read_diagram("...../...../X..../O..../XO..."))
    assert format_moves(game, match.moves, " ") == "a5 a4 a3 b5"
    reached = {Match(game).position}
    for _move in range(4):
        reached = {game.after(each, cell) for each in reached for cell in game.legal_moves(each)}
    found = set()
    for x, o in product(*[product([10, 15, 16, 20, 21, 22], repeat=2)] * 2):
        marks = ["X" if cell in x else "O" if cell in o else "" for cell in range(25)]
        if len({*x, *o}) == 4:
            position = tuple(sum(1 << cell for cell in side) for side in (x, o))
            try:
                found.add(set_up(game, marks).position)
            except IllegalMove as error:
                assert "no order of legal moves" in str(error)
            assert (position in found) == (position in reached)


def test_a_variant_may_also_allow_more_than_its_base():
    class Free(Ultimate):
        name = "free"

        def legal_moves(self, position):
            return super().legal_moves((*position[:5], ANY_BOARD))

    assert parse_moves(Free(), "e5 a1") == [40, 0]
