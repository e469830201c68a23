"""The checks, their shares and failing boards, and the order that scores put bots in."""

import csv
import json
import statistics
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from engine.bots import exam, marking, questions
from engine.bots.checks import advice_on, checks_of, counted_in
from engine.bots.forfeit import Forfeit
from engine.bots.marking import mark
from engine.bots.marks import Marks, Row, csv_lines
from engine.bots.squares import match_after
from engine.features.bots.store import starter
from engine.rules import format_moves, game_from_key
from engine.rules.gomoku import fives
from engine.rules.match import Match
from tests.support.bots import FIRST, KEEPS_NOTES, MINIMAX, RAISES, perfect_but
from tests.support.coach import board_of, completions, true_values, unfinished_matches
from tests.support.sandbox import bot_here
from tictactoe.players.entrants import wait
from tictactoe.players.level import LocalLevel

CLASSIC, GOMOKU = game_from_key("classic"), game_from_key("gomoku")
ALL = checks_of(CLASSIC)
TAKES_WINS = """def move(board):
    wins = [square for square in board.legal_moves if board.after(square).result == board.turn]
    return (wins or board.legal_moves)[0]
"""
SLIPS = perfect_but("import random", "if random.random() < 0.002: return board.legal_moves[0]")
FORFEITS_ONCE = perfect_but(within="assert board.history != ('c3',)")
NEVER_OPENS = perfect_but(within="assert board.history")
# It returns nothing once every move loses.
GIVES_UP = starter("win-or-block").replace("safe or board.near_moves", "safe or [None]")
# It opens in a1, and knows nothing of games that it has opened otherwise.
KNOWS_ITS_OWN_GAMES = perfect_but(
    within="assert board.turn == 'O' or board['a1'] == 'X' or not board.history"
)
TAKES_NOTES = perfect_but("mine = []", "mine.append(1); assert len(mine) < 6")
WORST_FIRST = ["def move(:", RAISES, FIRST, NEVER_OPENS, TAKES_WINS, GIVES_UP]
WORST_FIRST += [FORFEITS_ONCE, SLIPS, KNOWS_ITS_OWN_GAMES, MINIMAX]


@cache
def marked(source, key="classic"):
    return wait(mark(bot_here(source), game_from_key(key), LocalLevel))


def shares(marks):
    return {check.key: check.share for check in marks.checks}


def test_every_position_that_applies_is_counted_as_a_search_of_its_own_counts_it():
    values = [true_values(board_of(match), False) for match in unfinished_matches(CLASSIC)]
    rows = [list(each.values()) for each in values if max(each.values())[0] >= 0]
    is_wrong = {
        "wins": lambda move, can_win_now: can_win_now and move[0] < 1,
        "blocks": lambda move, can_win_now: not can_win_now and move == (-1, 2),
        "forks": lambda move, can_win_now: not can_win_now and move == (-1, 4),
        "unbeatable": lambda move, can_win_now: move[0] < 0,
    }
    found = marked(FIRST).data["checks"]
    assert found["runs"] == found["legal"] == {"passed": len(values), "tried": len(values)}
    for key, wrong in is_wrong.items():
        verdicts = [[wrong(move, (1, 1) in row) for move in row] for row in rows]
        firsts = [not each[0] for each in verdicts if any(each)]
        assert (found[key]["passed"], found[key]["tried"]) == (sum(firsts), len(firsts))


def test_a_better_bot_scores_more():
    scores = [marked(source).score(ALL) for source in WORST_FIRST]
    assert scores[:2] == [0, 0] and scores[1:] == sorted(set(scores)) and scores[-1] == 100


def test_whichever_checks_count_a_broken_bot_is_last_and_a_perfect_one_has_full_marks():
    for chosen in [list(each) for size in range(5) for each in combinations(ALL[2:], size)]:
        counted = counted_in(CLASSIC, chosen)
        scores = [marked(source).score(counted) for source in WORST_FIRST]
        assert max(scores[:2]) < min(scores[2:]) and scores[-1] == 100
        assert marked(FIRST).score(counted) <= marked(TAKES_WINS).score(counted)
        assert marked(NEVER_OPENS).score(counted) < marked(FORFEITS_ONCE).score(counted) < 100


def test_forfeits_cost_as_many_games_as_they_lose_and_the_note_says_so():
    assert "It forfeited 18 of 36 test games" in marked(NEVER_OPENS).note(ALL)
    assert (
        not marked(GIVES_UP).forfeited
        and "needs a return" in marked(GIVES_UP).next_check(ALL).advice()
    )


def test_the_next_check_has_a_board_that_the_bot_meets_and_the_move_to_make_there():
    check = marked(TAKES_WINS).next_check(ALL)
    failure = check.failure
    assert (check.key, failure.is_met, failure.side) == ("blocks", True, "O")
    assert completions(board_of(failure.match), "X") == [failure.better]
    assert check.problem().startswith("It played c1, so X can win at once.")
    assert marked(TAKES_WINS).next_check(["runs", "legal", "wins"]) is None


def test_a_slower_win_passes_and_is_mentioned():
    assert "it chose a slower win" in marked(MINIMAX).basis()
    assert "slower" not in marked(TAKES_WINS).basis() + marked(FIRST).basis()


def test_a_rare_slip_is_found():
    unbeatable = marked(SLIPS).checks[-1]
    assert (unbeatable.is_passed, unbeatable.share, unbeatable.failure.is_met) == (False, 99, True)


def test_a_fault_on_a_board_that_it_never_meets_fails_that_check_but_loses_no_game():
    marks = marked(KNOWS_ITS_OWN_GAMES)
    assert not marks.forfeited and marks.checks[-1].is_passed and marks.score(ALL) >= 90
    assert "may never lead here" in marks.next_check(ALL).advice()


@pytest.mark.parametrize(
    "source, key, words",
    [
        ("def move(:", "runs", "On line 1 it raised SyntaxError"),
        ("import missing", "runs", "No module named 'missing'"),
        (FORFEITS_ONCE, "runs", "AssertionError"),
        ("def move(board):\n    return 'b2'", "legal", "that square is taken"),
    ],
)
def test_a_forfeit_fails_the_check_that_it_belongs_to(source, key, words):
    marks = marked(source)
    assert marks.next_check(ALL).key == key and words in marks.note(ALL)
    assert not marks.checks[-1].is_passed


def test_one_that_keeps_notes_is_tried_in_whole_games(monkeypatch):
    monkeypatch.setattr(exam, "MOST_GAMES", 12)
    monkeypatch.setattr(exam, "AUDIT_SECONDS", 0)
    assert marked(TAKES_NOTES).score(ALL) == 100 and "whole games" in marked(TAKES_NOTES).note(ALL)
    assert marked(KEEPS_NOTES).next_check(ALL).key in ALL[2:] and not marked(KEEPS_NOTES).forfeited


def test_a_slow_one_is_sampled_and_one_that_hangs_is_not_waited_for_again(monkeypatch):
    monkeypatch.setattr(exam, "AUDIT_SECONDS", 0)
    hangs = marked("def move(board):\n    raise KeyboardInterrupt")  # as the time limit does
    assert hangs.data["checks"]["runs"]["tried"] <= exam.MOST_HANGS and hangs.score(ALL) == 0
    assert "sample" not in hangs.note(ALL) and "every loop ends" in hangs.checks[0].advice()
    soon = marked(FIRST.replace("return", "if board['b2']: raise KeyboardInterrupt\n    return"))
    assert not any(check.is_passed for check in soon.checks)
    monkeypatch.setattr(exam, "SECONDS", 0)
    slow = marked(FIRST + "# slow")
    assert slow.data["checks"]["runs"]["tried"] == exam.STOPS[0] and "too slow" in slow.note(ALL)
    assert not slow.checks[-1].is_passed


def test_reverse_has_no_win_to_take():
    marks = marked(starter("win-or-block"), "classic-misere")
    assert [check.title() for check in marks.checks if check.is_passed][2:] == ["It makes no line"]
    assert marks.next_check(checks_of(marks.game)).title() == "It avoids traps"


def test_a_big_game_has_the_first_checks_and_then_matches(monkeypatch):
    monkeypatch.setattr(questions, "SAMPLE", 10)
    monkeypatch.setattr(marking, "GAMES_A_LEVEL", 16)
    poor, good = marked(FIRST, "4x4-line3"), marked(starter("win-or-block"), "4x4-line3")
    counted = checks_of(good.game)
    assert counted == ["runs", "legal", "wins", "blocks", "easy", "medium", "hard"]
    assert [shares(good)[key] for key in counted[:5]] == [100] * 5
    assert poor.score(counted) < good.score(counted) < 100
    lost = poor.checks[-1].failure
    assert lost.match.result not in (lost.side, "draw", None)


def test_a_forfeit_in_a_match_counts_though_the_sample_missed_it(monkeypatch):
    monkeypatch.setattr(questions, "SAMPLE", 2)
    tires = FIRST + "def learn(board, side):\n    raise MemoryError"
    marks = marked(tires, "4x4-line3")
    assert marks.forfeited and marks.checks[0].problem() == "On line 4 it ran out of memory."
    assert not marks.checks[-1].is_tried


def test_marks_are_stored_as_json_and_a_damaged_report_is_refused():
    data = json.loads(json.dumps(marked(FIRST).data))
    assert shares(Marks(CLASSIC, data)) == shares(marked(FIRST))
    for check in ({"passed": 5, "tried": 4}, {"failure": {"moves": [0], "played": 0}}, [], None):
        with pytest.raises(ValueError):
            Marks(CLASSIC, data | {"checks": {"wins": check}})


def test_the_csv_keeps_names_as_text_and_tells_namesakes_apart():
    rows = [Row("=1+1", "a.py", marked(TAKES_WINS), ""), Row("Bo", "b.py", None, "it is bad")]
    rows += [Row("Cy", f"/home/9B.zip/Cy_{number}/bot.py", None, "") for number in (1, 2)]
    assert list(csv.reader(csv_lines(rows, counted_in(CLASSIC, ["wins"])))) == [
        ["name", "runs", "legal", "wins", "score", "note"],
        ["'=1+1", "100", "100", "100", "100", ""],
        ["Bo", "0", "0", "0", "0", "It is bad."],
        ["Cy", "", "", "", "", "Not marked yet. From Cy_1/bot.py"],
        ["Cy", "", "", "", "", "Not marked yet. From Cy_2/bot.py"],
    ]


@pytest.mark.parametrize(
    "line, advice",
    [
        ("return b2", "needs quotes"),
        ("return board.legal_moves()[0]", "take away the brackets"),
        ("count += 1", "declare it global"),
        ("if board:\n    pass", "Line up each block"),
        ("return 1 / 0", "Mend this first"),
    ],
)
def test_a_beginners_slip_has_advice_of_its_own(line, advice):
    with pytest.raises(Forfeit) as raised:
        wait(bot_here("def move(board):\n    " + line).move(Match(CLASSIC), 0))
    assert advice in advice_on(CLASSIC, raised.value)


@cache
def gomoku_questions():
    return list(filter(None, questions.questions_of(GOMOKU)))


def test_gomoku_asks_about_fives_fours_and_open_threes_from_short_games():
    asked = gomoku_questions()
    kinds = Counter(next(iter(each.right), "") for each in asked[1:])
    assert kinds == dict.fromkeys(["", "wins", "blocks", "forks"], questions.SAMPLE)
    assert checks_of(GOMOKU)[2:] == ["wins", "blocks", "forks", "easy", "medium", "hard"]
    assert statistics.median(len(each.match.moves) for each in asked) < 25
    three = questions.question_at(match_after(GOMOKU, "h8 a1 i8 a3 j8"))
    assert format_moves(GOMOKU, three.right["forks"]) == "g8,k8"
    # Two open threes cannot both be stopped, and with its own it need stop none.
    for moves in ("h8 a1 i8 a3 h9 a9 h10 o1 j8", "h8 c3 i8 c4 o15 c5 j8"):
        assert questions.question_at(match_after(GOMOKU, moves)).right == {}


def test_gomokus_answers_are_those_that_trying_every_move_gives():
    def loses(match, cell):
        after = GOMOKU.after(match.position, cell)
        replies = [GOMOKU.after(after, reply) for reply in GOMOKU.natural_moves(after)]
        return any(
            GOMOKU.outcome(each) or len(fives(*each[::-1])) > 1 and not fives(*each)
            for each in replies
        )

    for match, right in gomoku_questions()[:12]:
        if "forks" in right:
            assert sorted(right["forks"]) == [c for c in match.legal_moves() if not loses(match, c)]
        else:
            plain = questions._foreseen(match)
            assert right == {k: v for k, v in plain.items() if v != match.legal_moves()}


@pytest.mark.parametrize("name", ["win-or-block", "rules-of-thumb", "minimax", "monte-carlo"])
def test_a_starter_blocks_fours(name):
    bot = bot_here(starter(name).replace("= 1000", "= 100"))
    for match, right in [each for each in gomoku_questions() if "blocks" in each.right][:10]:
        assert wait(bot.move(match, 0)) in right["blocks"]


def test_gomokus_matches_play_balanced_openings_from_both_sides(monkeypatch):
    class Watched(LocalLevel):
        async def game_over(self, match, side):
            games.append((match.moves[: match.set_up], side))

    games = []
    monkeypatch.setattr(questions, "SAMPLE", 2)
    monkeypatch.setattr(marking, "GAMES_A_LEVEL", 2)
    marks = wait(mark(bot_here(FIRST), GOMOKU, Watched))
    assert len(games) == 6 and all(games.count((o, s)) == 1 for o, _ in games for s in "XO")
    assert all(opening for opening, _ in games)
    assert "can get two ways to win" in marks.next_check(["forks"]).problem()
