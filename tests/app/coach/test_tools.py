"""Undo, redo, hints and values at the table, and what they cost."""

import pytest

from engine.app.coach.guest import SideGame
from engine.app.coach.practice import NOT_A_GAME, OWN_POSITION, REMOTE
from engine.app.coach.values import solved_values
from engine.rules import format_moves
from engine.rules.catalog import all_games
from tests.support.coach import Room, match_of
from tests.support.searching import random_game

HELP = ("undo", "hint", "toggle_values", "toggle_tree", "review")


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_undo_and_redo_walk_a_whole_game_by_the_players_turns(game):
    room = Room(game=game.name, line=str(game.line), misere=str(int(game.misere)))
    moves = tuple(random_game(game, 1))
    room.play(format_moves(game, moves, " "))
    turns = list(range(0, len(moves), 2))
    for count in reversed(turns):
        room.press("undo")
        assert room.session.match.moves == moves[:count]
    for count in [*turns[1:], len(moves)]:
        room.press("redo")
        assert room.session.match.moves == moves[:count]
    room.press("redo")
    assert room.notice == "There is no move to redo."
    assert sum(room.session.scores.this_visit(room.session.settings.slot).values()) == 1


def test_friends_undo_one_move_at_a_time():
    room = Room(opponent="friend").play("b2 a1 c3")
    room.press("undo")
    assert (room.moves, room.view.badge) == ("b2 a1", "Practice")


def test_the_computers_opening_move_is_not_the_players_to_undo():
    room = Room(side="O").play("b2")
    room.press("undo")
    assert room.moves == "b2" and not room.session.practice
    room.play("a1 c3").press("undo")
    assert room.moves == "b2"


def test_a_reply_to_an_undone_move_never_lands():
    room = Room().play("b2")
    awaited = room.session.awaited_reply()[1]
    room.press("undo")
    room.press("redo")
    assert room.session.reply(awaited, 0) == [] and room.moves == "b2"
    assert room.session.awaited_reply()


def test_another_move_or_a_new_game_ends_redo():
    room = Room().play("b2 a1")
    room.press("undo")
    room.play("c3 a1").press("redo")
    assert room.moves == "c3 a1"
    room.press("undo")
    room.perform(room.session.new_game())
    room.press("hint")
    room.press("redo")
    assert room.moves == ""


@pytest.mark.parametrize("tool", HELP)
def test_help_asks_before_it_first_ends_a_streak(tool):
    room = Room(streak=3).play("b2 a1")
    room.press(tool)
    streak, agreed = room.question
    assert (streak, room.streak, room.moves, room.view.notes) == (3, 3, "b2 a1", {})
    assert not (room.session.practice or room.coach.shows_tree or room.guest)
    room.perform(agreed())
    assert room.streak == 0 and room.session.practice
    assert "practice" in room.notice and "streak of 3" in room.notice
    assert [effect[0] for effect in room.effects].count("forfeited") == 1


def test_the_question_is_asked_once_and_a_practice_win_extends_nothing():
    room = Room(streak=1).play("b2 a1")
    room.press("hint")
    room.perform(room.question[1]())
    room.play("b1 a2 b3")
    assert (room.session.match.result, room.streak) == ("X", 0)
    room.perform(room.session.new_game())
    room.play("b2 a1 b1 a2 b3").perform(room.session.new_game())
    room.play("b2 a1").press("hint")
    assert room.question is None and room.streak == 0
    assert room.notice.startswith("Try row") and room.notice.endswith("streak of 1.")


def test_a_game_that_ends_while_the_question_is_open_keeps_its_result():
    room = Room(streak=2).play("b2 a1 c3 c1 b1 b3 a2 c2")
    room.press("undo")
    agreed = room.question[1]
    room.play("a3").perform(agreed())
    assert (room.session.match.result, room.streak) == ("draw", 3)


def test_undoing_a_loss_does_not_bring_the_streak_back():
    room = Room(streak=4).play("b1 a1 c1 a2 c2 a3")
    room.press("undo")
    room.play("a3 c3 b2 c2 b3")
    score = room.session.scores.all_time("classic/medium")
    assert (score["streak"], score["won"], score["lost"]) == (0, 4, 1)


def test_help_that_cannot_be_given_costs_nothing():
    room = Room(streak=2).play("b2")
    room.press("hint")
    room.play("a1 b1 a2 b3")
    for tool in ("hint", "toggle_values", "toggle_tree", "redo"):
        room.press(tool)
        assert room.notice and not room.view.notes
    assert room.streak == 3 and not room.session.practice


def test_values_follow_the_game_but_not_into_the_next():
    room = Room().play("b2 b1")
    room.press("toggle_values")
    assert room.marked("data-value")["b3"] == "draw" and len(room.marked("data-value")) == 7
    assert room.play("a1").marked("data-value") == {}
    assert room.play("c3").marked("data-value")["a3"] == "win"
    room.perform(room.session.new_game())
    assert not (room.coach.shows_values or room.view.notes or room.session.practice)


def test_a_hint_lasts_for_one_move():
    room = Room(opponent="friend").play("a1 b2 b1")
    room.press("hint")
    assert room.marked("data-hint") == {"c1": "blocks"} and not room.marked("data-value")
    assert room.play("c1").view.notes == {}


def test_big_games_wait_for_the_search_and_drop_a_stale_answer():
    room = Room(game="5x5").play("b3 a1")
    room.press("hint")
    room.press("toggle_values")
    stale = room.coach.wanted()[0]
    assert room.play("c3").coach.wanted() is None  # the computer's move comes first
    room.play("e5").perform(room.coach.analysed(stale, solved_values(Room().session.match)))
    assert room.view.notes == {}
    room.press("hint")
    assert room.search() == 1
    assert room.marked("data-hint") == {"d3": "forks"} and len(room.marked("data-value")) == 21


def test_a_failed_search_is_reported_and_can_be_tried_again():
    room = Room(game="ultimate")
    room.press("toggle_values")
    room.perform(room.coach.analysis_failed("it crashed"))
    assert "it crashed" in room.notice and not room.coach.shows_values
    assert room.coach.wanted() is None
    room.press("toggle_values")
    assert room.search() == 1 and len(room.marked("data-estimate")) == 81


@pytest.mark.parametrize("tool", HELP)
def test_remote_games_get_no_help(tool):
    room = Room(opponent="remote").play("b2 a1")
    room.press(tool)
    assert (room.notice, room.moves, room.view.notes, room.guest) == (REMOTE, "b2 a1", {}, None)


@pytest.mark.parametrize("tool", HELP)
def test_tools_pressed_at_another_features_table_leave_the_waiting_game_alone(tool):
    room = Room(streak=2).play("b2 a1")
    room.perform([("coach.lend", Room(opponent="friend").play("a1 a2").session)])
    room.press(tool)
    assert (room.notice, room.question, room.streak) == (NOT_A_GAME, None, 2)


@pytest.mark.parametrize("opponent", ["computer", "remote"])
def test_sharing_a_game_with_oneself_is_no_way_round(opponent):
    room = Room(streak=2, opponent=opponent).play("b2 a1")
    settings = room.session.settings.changed("opponent", "friend")
    room.perform(
        [("coach.lend", SideGame(match_of(settings.game, "b2"), settings, "", room.saves))]
    )
    room.press("toggle_values")
    assert room.marked("data-value")
    room.play("c3")  # the player's own position, turned round
    assert not room.marked("data-value")
    room.press("hint")
    assert (room.notice, room.streak, room.session.practice) == (OWN_POSITION, 2, False)
