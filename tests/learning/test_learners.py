"""The matchboxes and Q-learning, against their rules worked by hand and the plain game."""

import json
from functools import cache

import pytest

from engine.chance import Chance
from engine.documents import BadDocument, NewerVersion
from engine.learning.audit import Audit
from engine.learning.course import MAX_POINTS, Course, Point
from engine.learning.file import KINDS, read_learner, write_learner
from engine.learning.menace import Menace
from engine.learning.positions import POSITIONS
from engine.learning.q_learning import QLearner
from engine.learning.teachers import teachers_moves
from engine.players.perfect import best_moves
from engine.rules import game_from_key, parse_moves
from engine.rules.match import Match
from tools.checkout import ROOT

CLASSIC, REVERSE = game_from_key("classic"), game_from_key("classic-misere")


def match_of(moves, game=CLASSIC):
    return Match(game, parse_moves(game, moves))


@cache
def trained(name, game, games):
    learner = KINDS[name](game, 1)
    for _game in range(games):
        learner.practise()
    return learner


def test_there_are_michies_304_boxes_as_x_and_289_as_o():
    boxes = {name.split()[0] for name, _at in Menace(CLASSIC, 1).entries()}
    as_x = [marks for marks in boxes if marks.count("X") == marks.count("O")]
    assert (len(as_x), len(boxes) - len(as_x)) == (304, 289)


@pytest.mark.parametrize(
    ("game", "moves", "side", "beads"),
    [
        (CLASSIC, "c3 c2 b3 b2 a3", "X", [(4, 7), (3, 6), (2, 5)]),
        (CLASSIC, "c3 c2 b3 b2 a3", "O", [(4, 3), (3, 2)]),
        (REVERSE, "c3 c2 b3 b2 a3", "O", [(4, 7), (3, 6)]),
        (CLASSIC, "b2 a1 c1 a3 a2 c2 b1 b3 c3", "X", [(4, 5), (3, 4), (2, 3), (1, 2)]),
    ],
)
def test_beads_are_added_and_taken_for_its_own_moves(game, moves, side, beads):
    learner = Menace(game, 1)
    lesson = learner.learn_from(match_of(moves, game), side)
    assert list(lesson.changes.values()) == beads
    assert sum(learner.table) - sum(learner.blank_table()) == sum(b - a for a, b in beads)


def test_an_empty_box_is_refilled():
    learner = Menace(CLASSIC, 1)
    learner.table[:9] = [1] + [0] * 8
    assert learner.learn_from(match_of("a1 b1 a2 b2 c3 b3"), "X").refilled == [0]
    assert learner.weights(0) == [4, 4, 0, 0, 4, 0, 0, 0, 0]


@pytest.mark.parametrize(("game", "sign"), [(CLASSIC, 1), (REVERSE, -1)])
def test_a_value_moves_halfway_to_the_result_or_to_the_opposite_of_the_best_reply(game, sign):
    lesson = QLearner(game, 1).learn_from(match_of("a1 a2 b1 b2 c1", game), "O")
    # In Reverse the last mover had other moves, still worth 0, so the one before learns nothing.
    assert lesson.changes == {4: (0, 500 * sign)} | ({3: (0, -225)} if sign > 0 else {})


@pytest.mark.parametrize("game", [CLASSIC, REVERSE])
def test_q_learning_becomes_unbeatable_on_the_real_board(game):
    learner = trained("q-learning", game, 3000)

    def can_lose(match, seat):
        if match.result:
            return match.result not in (seat, "draw")
        cells = [learner.move(match.position, Chance(0))] if match.turn == seat else None
        return any(can_lose(match.played(cell), seat) for cell in cells or match.legal_moves())

    assert Audit(game, learner.policy()).losing_lines == 0
    assert not can_lose(Match(game), "X") and not can_lose(Match(game), "O")


def test_the_matchboxes_seldom_lose_as_x_to_a_random_mover():
    audit = Audit(CLASSIC, trained("menace", CLASSIC, 5000).policy())
    assert audit.seats["X"].loss_chance < 0.1


@pytest.mark.parametrize("game", [CLASSIC, REVERSE])
def test_the_perfect_teacher_makes_only_the_best_moves(game):
    for number in range(0, 627, 7):
        assert teachers_moves("perfect", game, number) == best_moves(game, POSITIONS[number])


@pytest.mark.parametrize("name", KINDS)
def test_a_practice_game_teaches_what_it_would_on_the_real_board(name):
    learner = trained(name, CLASSIC, 50).copy()
    learner.settings["teacher"] = "win-or-block"
    twin = learner.copy()
    for _game in range(40):
        lesson = learner.practise()
        twin.learn_from(lesson.match(), lesson.seats)
    assert twin.table == learner.table != trained(name, CLASSIC, 50).table


def test_a_long_history_keeps_its_start_its_end_and_each_first_milestone():
    course = Course(QLearner(CLASSIC, 1))
    audit = course.audit()
    course.history = [Point(n, 0, 9, 0.1, "win" if n > 56 else "") for n in range(MAX_POINTS)]
    for course.learner.games in range(MAX_POINTS, 2 * MAX_POINTS):
        course.record(audit)
    games = [point.games for point in course.history]
    assert (len(games), games[0], games[-1]) == (MAX_POINTS, 0, 2 * MAX_POINTS - 1)
    assert course.firsts()["win"].games == 57


@pytest.mark.parametrize("name", KINDS)
def test_version_1_of_the_file_opens_whole_and_its_seed_still_gives_it(name):
    text = (ROOT / f"tests/fixtures/learner-v1-{name}.json").read_text("utf-8")
    learner = read_learner(json.loads(text))
    assert write_learner(learner) == text and learner.table == trained(name, CLASSIC, 50).table


EMPTY_BOX = dict.fromkeys(["--------- a1", "--------- b1", "--------- b2"], 0)


@pytest.mark.parametrize(
    ("head", "table", "cause"),
    [
        ({"game": "5x5"}, {}, "its game must be one of classic, classic-misere"),
        ({"teacher": []}, {}, "its teacher must be one of random"),
        ({"games": True}, {}, "its “games” must be a whole number"),
        ({"table": []}, {}, 'its "table" is missing or damaged'),
        ({}, {"--------- a1": -1}, "its “--------- a1” must be a whole number from 0"),
        ({}, {"X-------- a1": 1}, "its table has no place for “X-------- a1”"),
        ({}, EMPTY_BOX, "one of its boxes has no beads"),
        ({"version": 2}, {}, str(NewerVersion())),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(head, table, cause):
    data = json.loads((ROOT / "tests/fixtures/learner-v1-menace.json").read_bytes())
    with pytest.raises(BadDocument, match=cause):
        read_learner(data | {"table": data["table"] | table} | head)
