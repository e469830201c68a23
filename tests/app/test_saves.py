import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app import saves as saves_module
from engine.app.pieces import saved_pieces
from engine.app.saves import Saves, Store
from engine.app.session import Session, opening_settings

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "saves-1.json").read_text(encoding="utf-8")
HARD = {"won": 4, "drawn": 9, "lost": 2, "streak": 3, "best": 7}


def visit(store):
    saves = Saves(store)
    return Session(opening_settings({}, saves), saves)


def play_a_game(session):
    session.new_game()
    while not session.match.result:
        cell = session.match.game.legal_moves(session.match.position)[0]
        awaited = session.awaited_reply()
        session.reply(awaited[1], cell) if awaited else session.place(cell)
    return sum(session.scores.this_visit(session.settings.slot).values())


class Refusing(Store):
    refuses = ()

    def read(self):
        if "read" in self.refuses:
            raise OSError
        return super().read()

    def write(self, text):
        if "write" in self.refuses:
            raise OSError
        super().write(text)


def test_version_1_opens_whole():
    store = Store(VERSION_1)
    session = visit(store)
    assert session.settings.query() == "?game=classic&opponent=computer&level=hard&side=O"
    assert session.match.moves == (4, 0, 8)
    assert session.scores.all_time("classic/hard") == HARD
    assert saved_pieces(session.saves) == {"X": "🦄", "O": "🌈"}
    assert session.saves.problem == ""
    assert json.loads(store.text) == json.loads(VERSION_1)


@pytest.mark.parametrize("bad", ["null", "-1", "1e99", "1e999", '"4"', "true", "[]", "4.5"])
def test_a_bad_value_costs_only_itself(bad):
    store = Store(VERSION_1.replace('"won":4', f'"won":{bad}'))
    session = visit(store)
    assert session.scores.all_time("classic/hard") == HARD | {"won": 0}
    assert session.saves.problem == saves_module.DAMAGED
    assert session.match.moves == (4, 0, 8)
    assert json.loads(store.text, parse_constant=pytest.fail)["pieces"]["X"] == "🦄"


def test_cut_off_anywhere_it_still_plays_and_invents_nothing():
    for length in range(len(VERSION_1) - 2):
        session = visit(Store(VERSION_1[:length]))
        score = session.scores.all_time("classic/hard")
        assert session.saves.problem == saves_module.DAMAGED
        assert all(score[name] in (0, HARD[name]) for name in ("won", "drawn", "lost", "streak"))
        assert score == HARD or length < VERSION_1.index("4x4")
        assert play_a_game(session) == 1


@given(st.data())
def test_any_value_anywhere_never_stops_play(data):
    document = parent = json.loads(VERSION_1)
    key = data.draw(st.sampled_from(sorted(parent)))
    while isinstance(parent[key], dict) and data.draw(st.booleans()):
        parent = parent[key]
        key = data.draw(st.sampled_from(sorted(parent)))
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
    parent[key] = data.draw(scalars | st.lists(scalars) | st.dictionaries(st.text(), scalars))
    assert play_a_game(visit(Store(json.dumps(document)))) == 1


def test_a_newer_version_is_left_untouched():
    text = VERSION_1.replace('"version":1', '"version":2')
    store = Store(text)
    session = visit(store)
    assert play_a_game(session) == 1
    assert (store.text, session.saves.problem) == (text, saves_module.NEWER)


def test_blocked_storage_keeps_scores_for_the_visit():
    store = Refusing()
    store.refuses = ("read", "write")
    session = visit(store)
    play_a_game(session)
    assert session.scores.all_time("classic/medium")["won"] == 1
    assert session.saves.problem == saves_module.BLOCKED


def test_full_storage_catches_up_when_there_is_room():
    store = Refusing()
    session = visit(store)
    store.refuses = ("write",)
    play_a_game(session)
    assert session.saves.problem == saves_module.FULL
    store.refuses = ()
    play_a_game(session)
    assert session.saves.problem == ""
    assert visit(store).scores.all_time("classic/medium")["won"] == 2
