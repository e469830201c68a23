import pytest

from engine.app.coach.judgement import Judgement
from engine.app.coach.review import Review
from engine.app.coach.values import Value
from engine.app.match import Match
from engine.chance import Chance
from engine.rules import format_moves, game_from_key
from tests.support.coach import Room, board_of, merit, true_values
from tests.support.searching import random_game

LOST = "a1 b2 c3 c1 b1 a3"  # X had to block at move 5


def reviewing(moves, **settings):
    room = Room(**settings).play(moves)
    room.press("review")
    return room


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
def test_the_turning_point_is_the_last_move_that_changed_the_result(key):
    game, chance, room = game_from_key(key), Chance(1), Room()
    for _ in range(300):
        match, last_change, truth = Match(game), None, None
        while not match.result:
            values = true_values(board_of(match), game.misere)
            match = match.played(chance.choice(sorted(values)))
            if values[match.moves[-1]][0] < max(values.values())[0]:
                last_change, truth = len(match.moves), values
        review = Review(match, room.session.settings, room.saves)
        assert review.turning_point == last_change
        if last_change:
            notes = review.view().notes
            (better,) = [cell for cell in notes if "data-hint" in notes[cell].attributes]
            assert merit(truth[better]) == max(map(merit, truth.values()))


def test_a_review_opens_at_the_deciding_move_and_says_what_was_better():
    room = reviewing(LOST)
    assert room.moves == "a1 b2 c3 c1 b1"
    assert room.guest.summary() == "Move 5 changed the result."
    assert room.guest.comment() == (
        "X played b1. It turned a win into a loss. Better was ★ a3. "
        "It blocks O, and makes a fork: either dashed square wins."
    )
    assert room.marked("data-weak").keys() == {"b1"} and not room.session.practice


def test_steps_stop_at_both_ends_and_the_board_takes_no_move():
    room = reviewing(LOST)
    room.perform(room.guest.step_to(-1))
    assert room.play("b2").moves == "" and "Play on" in room.notice
    room.perform(room.guest.step_to(99))
    assert room.moves == LOST


def test_playing_on_meets_the_same_opponent_and_counts_for_nothing():
    room = reviewing(LOST, level="easy")
    before = room.session.scores.all_time("classic/easy")
    assert room.guest.play_on().awaited_reply()[0].level == "easy"
    room.perform([("coach.lend", room.guest.retry())])
    room.play("a3 a2 b3")
    assert (room.view.match.result, room.view.badge) == ("X", "Practice")
    assert room.session.scores.all_time("classic/easy") == before
    room.press("undo")
    assert room.moves == "a1 b2 c3 c1 a3 a2"


def test_choosing_the_star_plays_on_with_the_better_move():
    room = reviewing(LOST).play("a3")
    assert room.moves == "a1 b2 c3 c1 a3" and room.table.awaited_reply()


def test_a_finished_remote_game_is_reviewed_and_played_on_against_the_computer():
    room = reviewing(LOST, opponent="remote")
    assert room.guest.play_on().settings.opponent == "computer"


def test_games_without_a_mistake_say_so():
    assert "neither side" in reviewing("b2 a1 c3 c1 b1 b3 a2 c2 a3").guest.summary()
    room = reviewing("b2 c2 b3 b1 b4", game="4x4", line="3")
    room.search()
    assert room.guest.summary().endswith("X could force a win from the start.")


def test_a_big_game_is_analysed_once_a_move_wherever_the_player_steps():
    room = reviewing("b3 a1 c3 e5 d3 a3 e3", game="5x5", opponent="friend")
    room.perform(room.guest.step_to(3))
    assert len(room.coach.wanted()[0].moves) == 2
    assert room.search() == 7
    assert room.guest.step == 3
    assert room.guest.turning_point == 2  # a corner is too far away to defend from


def test_a_proof_about_the_next_move_replaces_an_estimate():
    guessed = Judgement([Value(0, "draw", False, None, 0.2), Value(1, "draw", False, None, 0.1)], 0)
    unsure = Judgement([Value(1, "draw", True, 2, 0), Value(2, "draw", False, None, -0.1)], 1)
    assert guessed.with_hindsight(unsure) is guessed
    refuted = guessed.with_hindsight(Judgement([Value(2, "win", True, 3, 1)], 2))
    assert (refuted.played.words(), refuted.best.cell) == ("loss in 4 moves", 1)
    assert refuted.words() == "turned a draw into a loss, by the search's estimate"


def test_every_move_of_an_ultimate_game_gets_a_comment():
    game = game_from_key("ultimate")
    moves = random_game(game, 2)
    room = reviewing(format_moves(game, moves, " "), game="ultimate")
    assert room.search() == len(moves)
    for step, judgement in room.guest.judgements.items():
        room.perform(room.guest.step_to(step))
        assert bool(room.marked("data-hint")) == ("Better was" in room.guest.comment())
        if judgement.grade == "mistake":
            assert ("estimate" in judgement.words()) != judgement.exact
