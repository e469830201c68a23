import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.remote.known import MAX_GAMES, SECTION
from engine.app.saves import DAMAGED, Store
from engine.chance import Chance
from engine.remote.letters import Play, read_letter
from engine.remote.report import Round
from engine.rules.catalog import all_games
from engine.rules.notation import parse_moves
from tests.support.remote_players import Player, play_by_link

X_WINS = "a1 b1 b2 c1 c3"
SAVES = json.loads((Path(__file__).parents[2] / "fixtures" / "remote-1.json").read_bytes())["saves"]


@pytest.fixture
def ann():
    return Player(1)


@pytest.fixture
def bob():
    return Player(2)


def with_moves(link, moves):
    report = read_letter(link).report
    report.current = Round(report.current.game, parse_moves(report.current.game, moves))
    return Play(report).code()


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_game_is_played_to_its_end_and_counted_once(game, bob):
    ann = Player(1, game=game.name, line=str(game.line), misere=str(int(game.misere)))
    mover, other, chance = ann, bob, Chance(3)
    while not mover.round.result:
        mover.do(mover.table.place(chance.choice(game.legal_moves(mover.round.position))))
        assert mover.table.owes_link
        link = mover.link()
        assert not other.open(link).open(link).table.owes_link
        mover, other = other, mover
    assert bob.session.settings.game is game and bob.moves == ann.moves
    assert Player(3, mover.store).open(link).score == mover.score
    assert sum(ann.score) == 1 and ann.score == bob.score[::-1]


def test_an_older_link_shows_the_latest_position(ann, bob):
    first = ann.play("b2").link()
    bob.open(first)
    play_by_link(bob, ann, "a1 c3")
    bob.do(bob.table.new_game()).open(first)
    assert "older" in bob.notices[-1] and bob.moves == "b2 a1 c3"


@pytest.mark.parametrize("moves", ["b2 c1 c3", "a3", "b2 a1 c3 c1", "b2 a1 c3 c1 b1"])
def test_a_link_that_does_not_continue_is_refused_unless_the_player_insists(ann, bob, moves):
    play_by_link(ann, bob, "b2 a1")
    bob.open(with_moves(ann.link(), moves))
    assert "does not continue" in bob.notices[-1] and bob.moves == "b2 a1"
    assert bob.agree().moves == moves


def test_a_players_own_link_is_noticed_and_one_browser_can_hold_both_sides(ann):
    link = ann.play("b2").link()
    other_tab = Player(2, ann.store).open(link)
    assert "your own link" in other_tab.notices[-1] and other_tab.table.series.side == "X"
    play_by_link(other_tab.agree(), ann, "a1 c3")
    assert ann.moves == other_tab.moves == "b2 a1 c3"


def test_a_move_out_of_turn_or_on_a_taken_square_changes_nothing(ann, bob):
    assert ann.play("b2").play("a1").moves == "b2"
    assert bob.open(ann.link()).play("b2").notices == ["That square is taken."]


def test_a_link_leaves_the_game_in_progress_and_its_streak_waiting(ann):
    bob = Player(2, opponent="computer")
    bob.session.scores.record("classic/medium", "won", True)
    bob.do(bob.session.place(4)).open(ann.play("a1").link())
    assert bob.session.settings.opponent == "remote" and bob.moves == "a1"
    assert bob.choose("opponent", "computer").session.match.moves == (4,)
    assert bob.session.scores.all_time("classic/medium")["streak"] == 1


def test_a_rematch_link_carries_the_ending_that_was_never_sent(ann, bob):
    play_by_link(ann, bob, X_WINS[:-3])
    bob.open(ann.play("c3").agree().link())
    assert (bob.score, bob.table.series.tally) == ((0, 0, 1), (0, 0, 1))
    play_by_link(bob, ann, X_WINS)
    assert ann.table.series.tally == ann.score == (1, 0, 1)


def test_a_resignation_travels_by_link_and_outlasts_an_older_one(ann, bob):
    before = ann.play("b2").link()
    bob.open(before).play("a1").open(ann.do(ann.table.resign()).link())
    assert bob.table.view().status == "Your friend resigned: you win!"
    assert "older" in bob.open(before).notices[-1] and bob.score == (1, 0, 0)


def test_the_friend_can_be_asked_to_start(ann, bob):
    assert ann.do(ann.table.start("O")).table.owes_link
    play_by_link(bob.open(ann.link()), ann, "b2 a1")
    assert bob.moves == "b2 a1" and bob.table.series.side == "X"


def test_a_finished_game_that_was_never_played_here_is_not_scored(ann, bob):
    play_by_link(ann, bob, X_WINS)
    assert Player(3).open(ann.link()).open(ann.link()).score == (0, 0, 0)


def test_two_tabs_cannot_both_take_the_same_turn(ann, bob):
    bob.open(ann.play("b2").link())
    other_tab = Player(3, bob.store)
    assert bob.play("a1").moves == other_tab.play("c3").moves == "b2 a1"


def test_known_games_are_bounded_and_finished_ones_go_first(ann):
    oldest = ann.play("b2").table.series.key
    for _ in range(MAX_GAMES + 5):
        ann.do(ann.table.new_game()).play("a1").do(ann.table.resign())
    assert len(json.loads(ann.store.text)[SECTION]) == MAX_GAMES
    assert ann.do(ann.table.resume(oldest)).moves == "b2"
    assert ann.do(ann.table.forget(oldest)).moves == "" and not ann.table.known.get(oldest)


def test_saves_of_version_1_still_open():
    ann = Player(1, Store(json.dumps(SAVES)))
    series = ann.table.series
    assert (ann.moves, series.side, series.friend, series.tally) == ("b2", "O", "Bob", (1, 0, 0))
    assert ann.table.preferences.servers() == [{"urls": "stun:example.org:3478"}]
    assert ann.session.saves.problem == ""


JUNK = st.sampled_from([None, -1, 1e99, 10**30, True, "", "b2,b2", "XO", [], [1, "a", -1], {}])


@given(st.sampled_from(sorted(SAVES[SECTION]["00c0ffee-0"]) + ["", "moves", "resigned"]), JUNK)
def test_a_damaged_game_costs_no_other(field, junk):
    saves = json.loads(json.dumps(SAVES))
    entry = saves[SECTION]["00c0ffee-0"]
    saves[SECTION]["0badf00d-0"] = entry | {"id": "0badf00d", "current": dict(entry["current"])}
    if field:
        (entry if field in entry else entry["current"])[field] = junk
    else:
        saves[SECTION]["00c0ffee-0"] = junk
    saves["remote"]["name"] = junk
    ann = Player(1, Store(json.dumps(saves)))
    if junk is not None and len(ann.table.known.all()) == 1:
        assert ann.session.saves.problem == DAMAGED
    assert ann.do(ann.table.resume("0badf00d-0")).play("a1").moves == "b2 a1"
    assert read_letter(ann.link()).report.current.moves == (4, 0)
