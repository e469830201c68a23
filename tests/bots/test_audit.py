"""A bot's session: its moves, its faults, and what an audit may claim."""

import gc
import random
from collections import defaultdict
from functools import cache, partial
from itertools import islice

import pytest

from engine.bots import sampling, survey
from engine.bots.audit import Audit
from engine.bots.board import Board
from engine.bots.findings import Findings
from engine.bots.forfeit import Forfeit, out_of_time, read_forfeit
from engine.bots.purity import outside_influence
from engine.chance import Chance
from engine.features.bots.store import STARTERS, starter
from engine.players.choices import level_choices
from engine.players.levels import instant_move
from engine.players.perfect import best_moves
from engine.rules import cell_name, format_moves, game_from_key, parse_moves
from engine.rules.catalog import all_games
from engine.rules.match import Match
from engine.work import finish
from tests.support.bots import FIRST, FLOODS, MINIMAX, RAISES, perfect_but
from tests.support.coach import empties, has_line, mover, put, unfinished_matches
from tests.support.sandbox import bot_here
from tests.support.searching import ticking
from tictactoe.players.entrants import wait

CLASSIC = game_from_key("classic")


def move(source, moves="", key="classic", seed=1):
    output = []
    match = Match(game_from_key(key), parse_moves(game_from_key(key), moves))
    try:
        reply = {"cell": wait(bot_here(source, output.append).move(match, seed))}
    except Forfeit as forfeit:
        reply = {"forfeit": forfeit.data()}
    return reply | {"output": "".join(output)}


def audited(source, key="classic", seed=0):
    return wait(bot_here(source).audit(game_from_key(key), seed, lambda answers: None))


@pytest.fixture(autouse=True)
def few_fresh_games(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_GAMES", 40)


@cache
def losses(seat, misere, choices, board="." * 9):
    """Of the bot that takes one of the first few empty squares, counted by a search of its own."""
    for side in "XO":
        if has_line(board, side):
            return int((side == seat) == misere)
    cells = empties(board)[:choices] if mover(board) == seat else empties(board)
    return sum(losses(seat, misere, choices, put(board, cell, mover(board))) for cell in cells)


def shown(findings):
    return [format_moves(line.game, line.moves, " ") for s in "XO" for line in findings.lines[s]]


@cache
def table_of_good_moves():
    game, entries = game_from_key("classic"), defaultdict(str)
    for match in unfinished_matches(game):
        marks = "".join(mark or "." for mark in match.marks())
        squares = [cell_name(game, cell) for cell in best_moves(game, match.position)]
        entries[marks[:3]] += f"{marks}:{' '.join(squares)};"
    return f"""import random
TABLE = {dict(entries)!r}
def good(board):
    marks = "".join([mark or "." for row in board.rows for mark in row])
    return TABLE[marks[:3]].partition(marks + ":")[2].partition(";")[0].split()
def best(board):
    return good(board)[0]
def is_after(board, moves):
    return board == type(board)("classic", moves)
"""


def perfect(before="", within="pass"):
    """It is perfect at once, even when it has just been loaded, but for these lines."""
    lines = within.replace("\n", "\n    ")
    return f"{table_of_good_moves()}{before}\ndef move(board):\n    {lines}\n    return best(board)"


def slips_if(condition, before=""):
    """In one position only. There it takes a corner, which lets X fork."""
    slip = f"if is_after(board, 'a1 b2 c3') and ({condition}): return 'c1'"
    return perfect(before, slip)


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
@pytest.mark.parametrize(("source", "choices"), [(FIRST, 1), (starter("random"), 9)], ids=[1, 9])
def test_losing_lines_are_counted_exactly_and_the_shortest_are_real(key, source, choices):
    findings = audited(source, key)
    assert findings.counts == {seat: losses(seat, "misere" in key, choices) for seat in "XO"}
    assert findings.basis().startswith("Every game") and findings.outcome == "beaten"
    for seat, lines in findings.lines.items():
        assert len(lines[0].moves) == (5 if (seat == "O") != ("misere" in key) else 6)
        assert len({match.moves for match in lines}) == 10
        assert all(match.result not in (seat, "draw", None) for match in lines)


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
def test_the_minimax_starter_is_proven(key):
    assert audited(MINIMAX, key).verdict() == "Proven unbeatable."


MEMO = MINIMAX.replace("@cache ", "@memo ").replace(
    "from functools import cache",
    "seen = {}\ndef memo(f):\n"
    "    return lambda *key: seen[key] if key in seen else seen.setdefault(key, f(*key))",
)
AMONG_EQUALS = """scores = {s: -score(board.after(s), 9) for s in board.legal_moves}
    return choice([s for s in scores if scores[s] == max(scores.values())])"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("core", "choice"),
    [(MINIMAX, "random.choice"), (MEMO, "lambda best: random.choice(best[: 1 + len(best) // 9])")],
    ids=["a cache", "a memo of its own"],
)
def test_minimax_with_a_random_choice_among_equal_moves_is_proven(core, choice):
    source = perfect_but(f"import random; choice = {choice}", AMONG_EQUALS, core)
    assert audited(source).outcome == "proven"


@pytest.mark.parametrize(
    ("before", "within"),
    [
        ("import time, sys; sys.setrecursionlimit(1000)", "sys.maxsize"),
        ("BOOK = {'a': [1]}", "print(board, board.history)"),
        ("from tictactoe import Board", "Board().after('a1')"),
        ("import sys; sys.stdout.reconfigure(encoding='utf-8')", "pass"),
        ("import json, copy", "json.dumps(copy.deepcopy(board.rows))"),
        ("import numpy as np; LINES = np.eye(3)", "np.argmax(LINES)"),
        ("random.seed()", "random.randrange(2)"),
        ("random.seed(0)", "random.randint(1, 2)"),
        ("from random import shuffle, sample", "shuffle(sample([1, 2], 2))"),
        ("import functools; good = functools.cache(good)", "pass"),
    ],
)
def test_what_does_not_change_its_answers_leaves_the_proof_standing(before, within):
    assert audited(perfect(before, within)).outcome == "proven"


@pytest.mark.parametrize(
    ("before", "within", "doubt"),
    [
        ("", "is_after(board, 'b2') and random.random()", "chance of a kind"),
        ("", "random.getrandbits(1)", "chance of a kind"),
        ("KEY = random.randrange(9)", "pass", "chance of a kind"),
        ("", "while is_after(board, 'b2') and random.randrange(9): pass", "chance of a kind"),
        ("", "is_after(board, 'b2') and random.randrange(10**7)", "too many outcomes"),
        ("from random import Random", "Random().random()", "uses “Random”"),
        ("import time", "if time.time() < 0: return None", "uses “time”"),
        ("calls = 0", "global calls; calls += 1", "changes “calls”"),
        ("calls = []", "calls.append(1)", "changes “calls”"),
        ("calls = {}", "calls[len(calls)] = 1", "changes “calls”"),
        ("class Log: n = 0", "Log.n += 1", "changes “Log”"),
        ("def count(n=[0]): n[0] += 1", "count()", "changes “count”"),
        ("ticks = (n for n in range(10**9))", "next(ticks)", "changes “ticks”"),
        ("import numpy; calls = numpy.zeros(2)", "calls[1] += 1", "changes “calls”"),
        ("import functools; log = functools.cache(list)", "log().append(1)", "changes “log”"),
        ("import functools; f = functools.partial(list.append, [])", "f(1)", "changes “f”"),
        ("seen = set()", "assert board not in seen; seen.add(board)", "different answers"),
        ("sides = []", "sides.append(board.turn); assert len(set(sides)) < 2", "changes “sides”"),
        ("n = [0]", "n[0] += 1\nif n[0] > 10: return board.legal_moves[0]", "changes “n”"),
    ],
)
def test_a_bot_that_may_depend_on_chance_or_earlier_calls_is_only_sampled(before, within, doubt):
    findings = audited(perfect(before, within))
    assert (findings.verdict(), shown(findings)) == ("Not beaten, but not proven.", [])
    assert doubt in findings.basis() and findings.count("X") == "no losing line found"


@pytest.mark.parametrize(
    ("bot", "helper", "name"),
    [
        ("id(1)", "", "id"),
        ("id = 1; print(id)", "", ""),
        ("from os import getpid as p; p()", "", "os"),
        ("import sys; sys.stdout.reconfigure(); sys.maxsize", "", ""),
        ("import sys; sys.argv", "", "sys.argv"),
        ("import sys; f(sys)", "", "sys"),
        ("from tictactoe import Board; Board()", "", ""),
        ("import tictactoe as t; t.Board(); t.player('easy')", "", "tictactoe.player"),
        ("import numpy as np; np.random.rand()", "", "numpy.random"),
        ("from numpy.random import rand; rand()", "", "numpy.random"),
        ("from numpy import *", "", "numpy.*"),
        ("import helper; from helper import f; f(helper.g)", "import time, bot", ""),
        ("import helper", "import time; time.time()", "time"),
        ("import helper as h; h.time.time()", "import time", "time"),
        ("from helper import time as t; t.time()", "import time", "time"),
        ("from helper import *; time.time()", "import time", "time"),
    ],
)
def test_what_could_come_in_from_outside_is_named(bot, helper, name):
    assert outside_influence({"bot": bot, "helper": helper}) == name


@pytest.mark.parametrize(
    ("condition", "is_exact"),
    [
        ("random.randint(1, 100) == 37", True),
        ("random.choice(range(10)) == 3 and random.randrange(10) == 7", True),
        ("random.sample(range(11), 2) == [4, 9]", True),
        ("random.shuffle(n := list(range(6))) or n == [2, 0, 5, 1, 4, 3]", True),
        ("random.random() < 0.01", False),
        ("0.61 < random.uniform(0, 1) < 0.62", False),
        ("random.choices([0, 1, 0], [30, 1, 69])[0]", False),
        ("random.random() < 2 and random.random() > 0.99", False),
        ("random.random() < 0.1 and random.randrange(10) == 4", False),
        ("random.randrange(10**9) // 10**7 == 42", False),
    ],
)
def test_a_slip_at_odds_of_one_in_a_hundred_is_found_with_its_game(condition, is_exact):
    for seed in range(2):
        findings = audited(slips_if(condition), seed=seed)
        assert findings.outcome == "beaten" and findings.count("O").startswith("at") != is_exact
        assert all(line.startswith(("a1 b2 c3 c1", "c3 b2 a1 c1")) for line in shown(findings))


def test_a_slip_that_depends_on_the_order_of_the_moves_is_not_merged_away():
    for order in [("a1", "b2", "c3"), ("c3", "b2", "a1")]:
        findings = audited(slips_if(f"board.history == {order}"))
        assert {line[:11] for line in shown(findings)} == {" ".join(order) + " c1"}


def test_a_cache_that_hides_the_order_of_the_moves_is_no_proof():
    """It is first asked after a1 b2 c3, and the cache keeps that answer for c3 b2 a1."""
    cached = "import functools\nis_late = functools.cache(lambda board: board.history[0] == 'c3')"
    assert audited(slips_if("is_late(board)", cached)).outcome != "proven"


def test_a_bot_is_not_shown_a_loss_that_its_own_seed_rules_out():
    at_load = slips_if("random.random() < 1e-3", before="random.seed(0)")
    in_move = slips_if("random.seed(1) or random.randrange(50) == 49")
    for source in (at_load, in_move):
        findings = audited(source)
        assert (findings.outcome, shown(findings)) == ("not proven", [])
    assert audited("import random\nrandom.seed(1)\n" + starter("random")).outcome == "beaten"


def test_a_bot_that_draws_until_it_is_lucky_is_sampled_the_same_way_each_time(monkeypatch):
    monkeypatch.setattr(survey, "FOR_COUNT", survey.FOR_COUNT._replace(sampled_draws=3000))
    source = "import random\ndef move(board):\n    square = None\n"
    source += "    while square not in board.legal_moves[:2]:\n"
    source += "        square = random.choice(board.squares)\n    return square"
    first, again = audited(source, seed=5), audited(source, seed=5)
    assert (first.counts, shown(first)) == (again.counts, shown(again))
    assert 0 < first.counts["O"] <= losses("O", False, 2) and "at least" in first.count("O")


def test_the_history_is_named_if_only_that_makes_the_outcomes_too_many(monkeypatch):
    for name in ("FOR_PROOF", "FOR_COUNT"):
        monkeypatch.setattr(survey, name, survey.FOR_COUNT._replace(outcomes=900, sampled_draws=9))
    source = "import random\n" + FIRST.replace(":\n", ":\n    random.randrange(2), board.turn\n")
    assert audited(source).basis().startswith("Every game")
    assert "It reads “board.history”" in audited(source.replace(".turn", ".history")).basis()


def test_a_bot_too_slow_for_its_outcomes_is_not_kept_at_them():
    source = perfect(within="is_after(board, '') and random.randrange(10**6)")
    assert "too many outcomes" in audited(source).basis()


def test_a_bot_is_audited_as_it_plays_with_nothing_from_another_game(monkeypatch):
    notes = "mine.append(random.choice([s for s in good(board) if s not in mine]))\nreturn mine[-1]"
    findings = audited(perfect("mine = []", notes))
    assert (findings.outcome, shown(findings)) == ("not proven", [])

    monkeypatch.setattr(sampling, "MOST_GAMES", 1000)
    counts_its_turns = "turns = []\ndef move(board):\n    turns.append(1)\n"
    counts_its_turns += "    return board.legal_moves[len(turns) - 1 - len(board.history) // 2]"
    findings = audited(counts_its_turns)
    assert (findings.count("X"), findings.counts["O"]) == ("at least 58 losing lines", 429)
    assert shown(findings) == shown(audited(FIRST))


def test_a_loss_that_comes_of_a_set_that_only_grows_is_not_shown():
    within = "seen.add(board)\nif len(seen) > 5: return board.legal_moves[0]"
    findings = audited(perfect("seen = set()", within))
    assert (findings.outcome, shown(findings)) == ("not proven", [])


def test_a_bot_that_is_sound_only_once_it_has_warmed_up_is_not_proven():
    within = "cold = not seen; seen.add(1)\nif cold and len(board.history) > 3: return None"
    assert audited(perfect("seen = set()", within)).outcome == "not proven"


def test_a_bot_that_learns_is_audited_untaught_and_is_never_proven():
    findings = audited(perfect("def learn(board, side): assert board.result"))
    assert findings.outcome == "not proven" and "audited untaught" in findings.basis()
    assert audited(FIRST + "def learn(board, side): pass").counts == audited(FIRST).counts
    forfeit, match = audited(FIRST + "def learn(board): pass").fault
    assert "TypeError" in forfeit.cause() and match.result


class Function:
    """A subject that runs in this process, and whose inside cannot be seen."""

    learns = False

    def __init__(self, move):
        self.move, self.load = move, random.seed
        self.guarded, self.names, self.sources = lambda work: work(), dict, lambda: None


def test_a_time_out_straight_after_loading_is_not_waited_for_twice():
    asked = []

    def hangs(match):
        asked.append(match)
        raise out_of_time(1)

    audit = Audit(CLASSIC)
    finish(audit.of_subject(Function(hangs), 0, ticking()))
    findings = Findings(CLASSIC, audit.report())
    assert (findings.outcome, findings.fault[0].kind, len(asked)) == ("broken", "time", 1)


def test_an_audit_leaves_nothing_changed_however_it_ends():
    def state():
        generator = random.choice.__self__
        return dict(vars(random)), dict(vars(generator)), dict(vars(Board))

    def any_move(match):
        return random.choice(match.legal_moves())

    gc.collect()  # another test may have dropped an audit
    before = state()
    dropped = Audit(CLASSIC).of_subject(Function(any_move), 0, ticking())
    assert len(list(islice(dropped, 5))) == 5 and state() != before
    del dropped
    assert state() == before
    with pytest.raises(ZeroDivisionError):
        finish(Audit(CLASSIC).of_subject(Function(lambda match: 1 / 0), 0, ticking()))
    assert state() == before


@pytest.mark.parametrize(
    ("level", "outcome"), [("medium", "beaten"), ("99", "beaten"), ("best", "proven")]
)
def test_a_level_is_audited_exactly(level, outcome):
    audit = Audit(CLASSIC)
    finish(audit.of_choices(partial(level_choices, level)))
    findings = Findings(CLASSIC, audit.report())
    assert findings.outcome == outcome and findings.basis().startswith("Every game")


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "50", "best"])
def test_a_levels_choices_are_just_the_moves_that_it_makes(key, level):
    game, chance = game_from_key(key), Chance(0)
    for match in list(unfinished_matches(game))[::150]:
        choices, made = set(level_choices(level, match)), set()
        for tries in range(20_000):
            made.add(instant_move(level, game, match.position, chance))
            if tries > 20 and made >= choices:
                break
        assert made == choices


@pytest.mark.parametrize(
    ("source", "cause", "code"),
    [
        (RAISES, "on line 3 it raised ZeroDivisionError: division by zero", "return 1 / 0"),
        (
            "def move(board)\n    pass",
            "on line 1 it raised SyntaxError: expected ':'",
            "def move(board)",
        ),
        ("import sys\nsys.exit(3)", "on line 2 it raised SystemExit: 3", "sys.exit(3)"),
        (
            "move = lambda b: input()",
            "on line 1 it asked for input",
            None,
        ),
        ("move = lambda b: b.after('b2')", "b2 cannot be played: that square is taken", None),
        ("def move(b): return move(b)", "it raised RecursionError", None),
        ("move = 1", "it has no function called move", ""),
        ("def move(board): pass", "it answered None, as if a return were missing", ""),
        ("def move(board): return 4", "it answered 4, which is not a square", ""),
        ("def move(board): list(board)", "cannot be looped over; try board.", None),
        ("def move(board): return 'b2'", "it answered 'b2', but that square is taken", ""),
        (FLOODS, "on line 3 it printed more than 20,000 characters in one move", None),
        ("def move(b):\n try: print('x' * 10**6)\n finally: return 'c3'", "it printed more", ""),
    ],
    ids=range(13),
)
def test_a_fault_names_its_cause_and_the_bots_own_line(source, cause, code):
    reply = move(source, "b2 a1")
    forfeit = read_forfeit(reply["forfeit"])
    assert cause in forfeit.cause() and code in (None, forfeit.code)
    assert len(reply["output"]) <= 20_000


SELDOM_FAILS = """import random
def move(board):
    assert board.history or random.randrange(100) != 37
    return board.legal_moves[0]
"""


@pytest.mark.parametrize(
    ("source", "cause", "moves"),
    [
        (RAISES, "on line 3 it raised ZeroDivisionError", (0, 1)),
        ("def move(board): return 4", "it answered 4", ()),
        ("def move(board)", "SyntaxError", None),
        (SELDOM_FAILS, "on line 3 it raised AssertionError", ()),
        ("n = []\n" + FIRST.replace("[0]", "[n.append(1) or 9 * (len(n) // 2)]"), "Index", (0, 1)),
    ],
    ids=["later", "at once", "in loading", "seldom", "by what it remembers"],
)
def test_a_forfeit_ends_the_audit_with_its_position_and_no_count(source, cause, moves):
    findings = audited(source)
    forfeit, match = findings.fault
    assert (findings.verdict(), findings.counts) == ("It does not run yet.", {})
    assert cause in forfeit.cause() and (match and match.moves) == moves


def test_random_is_seeded_and_printing_is_captured():
    source = "import random\ndef move(b):\n print(random.random())\n return ' B1 '"
    first, again, other = (move(source, seed=seed) for seed in (1, 1, 2))
    assert first == again != other and first["cell"] == 1


@pytest.mark.parametrize("name", [name for name, _label in STARTERS])
def test_every_starter_plays_every_game(name):
    for game in all_games():
        reply = move(starter(name), "b2", game.key)
        assert reply["cell"] in Match(game, parse_moves(game, "b2")).legal_moves()
