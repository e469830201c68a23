"""Values, reviews and puzzles of mistakes on a board with too many squares to mark them all."""

import pytest

from engine.app.board.values import Value
from engine.features.analysis.comment import comment_on
from engine.features.analysis.judgement import Judgement, with_hindsight
from engine.features.analysis.report import Report
from engine.features.coach.candidates import candidates, in_words
from engine.features.coach.evaluations import Evaluations, values_in
from engine.features.learn.weakness import fault_of
from engine.rules import game_from_key, parse_cell
from engine.rules.match import Match
from engine.rules.notation import cell_name
from tests.support.coach import match_of
from tests.support.five_in_a_row import GAMES
from tests.support.headless import Browser
from tests.support.searching import ask

GOMOKU = game_from_key("gomoku")
OPEN_THREE = "h8 h9 i8 i9 j8"
IGNORED = OPEN_THREE + " a1 k8 g8 l8"


def guess(cell, score):
    return Value(cell, "win" if score > 0 else "loss", False, None, score)


def proof(cell, score, plies=None):
    return Value(cell, "win" if score > 0 else "loss", True, plies, score)


def searched(record):
    match = match_of(GOMOKU, record)
    return match, values_in(GOMOKU, ask("analyse", GOMOKU, match.moves))


@pytest.mark.parametrize(
    ("record", "squares", "words"),
    [
        ("h8 g8 i8 h9 j8 a1 k8", {"l8"}, "Every other square loses."),
        ("h8 h9 i8 a1 j8 o1 k8", {"g8", "l8"}, "Every square loses to best play."),
        ("h8 h9 i8 i9 j8 a1 k8 g8", {"l8"}, "A forced win: l8."),
        (OPEN_THREE, {"g8", "k8"}, "Every other square loses."),
    ],
)
def test_only_wins_and_defences_are_marked_where_there_are_any(record, squares, words):
    match, values = searched(record)
    assert {cell_name(GOMOKU, value.cell) for value in candidates(match, values)} == squares
    assert words in in_words(match, values)


def test_a_quiet_position_has_a_few_short_marks_and_the_key_is_what_is_spoken():
    tab = Browser().open("?game=gomoku&opponent=friend").press("coach.values")
    tab.searches()
    notes = [note for note in tab.view.notes.values() if "data-value" in note.attributes]
    assert 0 < len(notes) <= 5 and all(len(note.text) <= 3 for note in notes)
    assert tab["coach"]["values_key"] == tab.spoken[-1] and len(tab.spoken[-1]) < 90
    assert "h8" in tab.press("coach.hint").notice


@pytest.mark.parametrize(
    ("score", "text"), [(0.99, "+.9"), (0.46, "+.5"), (0.04, "0"), (-0.06, "−.1")]
)
def test_an_estimate_never_rounds_to_a_proof(score, text):
    assert guess(0, score).note(False, True).text == text


def test_a_few_proofs_do_not_pass_for_a_solved_position():
    moves = [
        {"cell": cell, "value": "win", "exact": cell < 50, "plies": None, "score": 1 - cell // 50}
        for cell in range(100)
    ]
    values = values_in(GOMOKU, {"moves": moves})
    assert len(values) < 15 and not values[-1].exact


@pytest.mark.parametrize(
    ("best", "played", "grade"),
    [
        (proof(0, 1, 1), proof(1, 1), "good"),  # a slower win
        (proof(0, 1), guess(1, 0.6), "good"),
        (proof(0, 1), guess(1, 0.1), "mistake"),
        (guess(0, 0.55), guess(1, 0.25), "good"),  # some of the first move's advantage
        (guess(0, 0.55), guess(1, 0.15), "slip"),
        (guess(0, -0.6), proof(1, -1), "mistake"),
        (guess(0, -0.9), proof(1, -1), "slip"),
        (guess(0, -0.99), proof(1, -1), "good"),
        (guess(0, -0.99), proof(1, -1, 4), "mistake"),  # a threat on the board
    ],
)
def test_grades_allow_for_the_swings_of_a_large_board(best, played, grade):
    assert Judgement([best, played], 1, True).grade == grade


def test_a_move_is_judged_by_the_position_that_it_led_to():
    values = [guess(0, 0.5), guess(1, 0.45)]

    def score(cell, reply):
        return Judgement(with_hindsight(values, cell, [reply], True), cell, True).played.score

    assert score(1, guess(9, 0.3)) == score(7, guess(9, 0.3)) == -0.3
    assert score(0, guess(9, 0.3)) == 0.5  # no move that the search saw was better
    assert 0.45 < score(7, guess(9, -0.9)) < 0.5
    lost = with_hindsight([proof(0, -1)], 7, [guess(9, 0.2)], True)
    assert comment_on(Match(GOMOKU), Judgement(lost, 7, True), {"X": "X", "O": "O"}) == (
        "h1 could not save the game: it was already lost."
    )


def test_the_best_line_of_a_proven_win_runs_to_five():
    for count in (18, 19):
        match = match_of(GOMOKU, " ".join(GAMES[0].split()[:count]))
        line = ask("study", GOMOKU, match.moves, seconds=0.3)["line"]
        assert Match(GOMOKU, match.moves + tuple(line)).result == "X"


def test_a_review_names_the_threat_and_its_puzzle_takes_only_a_defence():
    tab = Browser().open("?screen=learn&view=review&game=gomoku#moves=" + IGNORED.replace(" ", ""))
    tab.searches()
    assert "a1 left an open three unanswered." in tab.press("screen.step", 6)["analysis"]["comment"]
    assert tab.app.board.report.turning_point() == 6
    tab.go(tab.address.replace("view=review", "view=mistakes&of=6&who=o")).searches()
    tab.place("o15").searches()
    assert tab["mistakes"]["words"] == "That move left an open three unanswered. Try another move."
    tab.browser.wait(2)
    tab.press("screen.show")
    assert tab.moves.split()[-1] in ("g8", "k8") and "open three" in tab["mistakes"]["words"]
    tab.press("screen.restart").place(answer := "g8").searches()
    assert tab.moves.endswith(answer) and tab["mistakes"]["outcome"]


@pytest.mark.parametrize(
    ("record", "square", "pack"),
    [
        (OPEN_THREE, "a1", "gomoku/defence"),
        (OPEN_THREE, "g8", ""),
        ("h8 g8 i8 h9 j8 a1 k8", "o1", "gomoku/defence"),
        ("h8 h9 i8 a1 j8 o1 k8", "o15", ""),  # nothing could stop it
        (OPEN_THREE + " a1", "o1", "gomoku"),
        (OPEN_THREE + " a1", "f8", ""),  # a four keeps up the attack
        ("h8 g8 i8 h9 j8 a1 k8 o1", "o15", "gomoku"),
    ],
)
def test_what_to_work_on_tells_attack_from_defence(record, square, pack):
    assert fault_of(GOMOKU, match_of(GOMOKU, record).position, parse_cell(GOMOKU, square)) == pack


def test_a_record_opens_as_the_only_game_that_it_can_be_unless_it_looks_like_a_slip():
    tab = Browser().open().press("learn.open", "h8i9j10", "classic")
    assert (tab.moves, tab.notice) == ("h8 i9 j10", "This is a game of Gomoku.")
    for text in ("b2 a1 k3", "e5 d4 a1", "j10"):
        assert Browser().open().press("learn.open", text, "classic").moves == ""


def test_a_step_of_a_review_reads_only_a_few_saves(monkeypatch):
    browser = Browser()
    tab = browser.open("?screen=learn&view=review&game=gomoku#moves=" + IGNORED.replace(" ", ","))
    read, get = [], browser.store.get
    monkeypatch.setattr(browser.store, "get", lambda key: read.append(key) or get(key))
    tab.press("screen.step", "back")
    assert tab["analysis"]["step"] == 8 and 0 < len(read) < 20


def test_a_mistake_in_a_game_that_is_as_good_as_lost_is_not_its_turning_point():
    match = match_of(GOMOKU, IGNORED)
    report = Report([match], Evaluations(Browser().open().app, ()), [])
    early = Judgement([guess(0, -0.1), guess(1, -0.9)], 1, True)
    late = Judgement([guess(0, -0.97), proof(1, -1, 4)], 1, True)
    report.judgements = {2: early, 6: late}
    assert (report.graded("mistake"), report.turning_point()) == ([2, 6], 2)
