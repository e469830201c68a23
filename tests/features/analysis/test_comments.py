"""Every sentence of every hint and comment, in every game, against the plain rules."""

import re
from functools import cache, cached_property

import pytest

from engine.app.board.layout import is_large
from engine.app.board.values import Value, solved_values
from engine.features.analysis.comment import comment_on
from engine.features.analysis.judgement import Judgement
from engine.features.coach import best_move
from engine.rules import game_from_key, parse_cell
from engine.rules.catalog import all_games
from engine.rules.match import Match
from tests.support.coach import ROWS, match_of
from tests.support.five_in_a_row import GAMES, WAYS, Grid, square
from tests.support.searching import ask, plain_minimax, random_game

PIECES = {"X": "X", "O": "O"}
RESULTS = {"win": 1, "draw": 0, "loss": -1}
THREE_LINES = 125  # characters, on a phone


@cache
def minimax(game):
    return plain_minimax(game)


def wins(match):
    return [cell for cell in match.legal_moves() if match.played(cell).result == match.turn]


def forks(match):
    """The moves after which every reply leaves a win in one."""
    return [cell for cell in match.legal_moves() if is_forced(match.played(cell), match.turn, 2)]


def is_forced(match, winner, plies):
    if match.result or not plies:
        return match.result == winner
    outcomes = (is_forced(match.played(cell), winner, plies - 1) for cell in match.legal_moves())
    return any(outcomes) if match.turn == winner else all(outcomes)


def boards_of(match):
    return match.game.small_boards(match.position)


class Move:
    """A move that something is said of."""

    def __init__(self, before, cell, values):
        self.before, self.cell, self.after = before, cell, before.played(cell)
        self.me, self.they, self.values = before.turn, self.after.turn, values
        self._values = {value.cell: value for value in values}

    @cached_property
    def others(self):
        return [self.before.played(c) for c in self.before.legal_moves() if c != self.cell]

    @cached_property
    def is_nearly_full(self):
        return self.before.marks().count("") <= 7

    def square(self, name):
        return parse_cell(self.before.game, name)

    def worth(self, cell=None):
        """By minimax where that is quick, and otherwise by the search's proof, if it has one."""
        match, cell = self.before, self.cell if cell is None else cell
        if self.is_nearly_full and not match.game.move_limit:
            return minimax(match.game)(match.position, cell)
        value = self._values[cell]
        return (RESULTS[value.result], value.plies) if value.exact else (None, None)

    def worths(self):
        return [self.worth(cell) for cell in self.before.legal_moves()]

    def best_result(self):
        results = [result for result, _plies in self.worths()]
        return max(result for result in results if result is not None)

    def blocks(self):
        return any(self.cell in wins(other) for other in self.others)

    def threatens(self, *names):
        """Each of those squares wins, after some reply."""
        replies = [self.after.played(cell) for cell in self.after.legal_moves()]
        return all(any(self.square(name) in wins(each) for each in replies) for name in names)

    def is_fork(self, names):
        names = re.findall(r"[a-z]\d", names)
        return len(names) > 1 and self.threatens(*names) and is_forced(self.after, self.me, 2)

    def must_block(self, name):
        block, after = self.square(name), self.after
        others = [after.played(cell) for cell in after.legal_moves() if cell != block]
        is_open = (block in each.legal_moves() and each.played(block).result for each in others)
        loses = all(won == self.me or wins(each) for won, each in zip(is_open, others, strict=True))
        return loses and block in after.legal_moves() and not wins(after.played(block))

    def board(self, name, match):
        (board,) = [board for board in boards_of(match) if board.name == name]
        assert self.cell in board.cells
        return board

    def blocks_in(self, name):
        cells, marks = self.board(name, self.before).cells, self.before.marks()
        lines = [[cells[at] for at in row] for row in ROWS if cells.index(self.cell) in row]
        return any([marks[cell] for cell in line].count(self.they) == 2 for line in lines)

    def sends_safely(self):
        boards, after = boards_of(self.after), self.after
        (target,) = [index for index, board in enumerate(boards) if board.playable]
        (own,) = [board for board in boards if self.cell in board.cells]
        results = [boards_of(after.played(cell))[target].result for cell in after.legal_moves()]
        return own.cells.index(self.cell) == target and self.they not in results

    def makes_line(self, name):
        return self.before.played(self.square(name)).result == self.they

    def wins_in(self, plies):
        return self.worth() == (1, plies) and (plies > 3 or is_forced(self.after, self.me, 2))


def on_grid(claim):
    """A check of Gomoku, given the grids before and after the move, its square, and those named."""

    def is_true(move, names=""):
        named = [square(move.square(name)) for name in re.findall(r"[a-z]\d+", names)]
        move.was, move.now, move.at = Grid.of(move.before), Grid.of(move.after), square(move.cell)
        return claim(move, *named)

    return is_true


def makes_two_ways(m, *ways):
    return len(ways) > 1 and set(m.now.fives(m.me)) == set(ways) and not m.now.fives(m.they)


def makes_open_four(m):
    return any(m.was.makes_open_four(m.at, m.me, way) for way in WAYS)


def stops_open_three(m):
    return m.was.has_open_three(m.they) and not m.now.has_open_three(m.they)


FIVE_IN_A_ROW = {
    "It makes five in a row and wins now": lambda m: m.was.makes_five(m.at, m.me),
    "It blocks THEY's four": lambda m: m.was.fives(m.they) == [m.at],
    "It makes an open four: ME can win at (.*)": lambda m, *ways: (
        makes_two_ways(m, *ways) and makes_open_four(m)
    ),
    "It makes a double four: ME can win at (.*)": lambda m, *ways: (
        makes_two_ways(m, *ways) and not makes_open_four(m)
    ),
    "It makes a four and an open three: too much to stop": lambda m: m.was.is_four_three(
        m.at, m.me
    ),
    "It wins by a run of fours: (.*)": lambda m, *run: (
        run[0] == m.at and m.was.wins_by_fours(run, m.me)
    ),
    "It makes a four: THEY has to block at (S)": lambda m, s: (
        m.now.fives(m.me) == [s] and not m.now.fives(m.they)
    ),
    "It makes two open threes at once": lambda m: m.was.open_threes_by(m.at, m.me) > 1,
    "It makes an open three": lambda m: m.was.open_threes_by(m.at, m.me) == 1,
    "It makes an open three, and ME can force a win": lambda m: (
        m.was.open_threes_by(m.at, m.me) == 1 and m.worth()[0] == 1
    ),
    "It builds two lines at once": lambda m: m.was.lines_built_by(m.at, m.me) > 1,
    "It stops THEY's open three": stops_open_three,
    "It stops an open three, and makes one": lambda m: (
        stops_open_three(m) and m.was.open_threes_by(m.at, m.me)
    ),
    "It stops THEY's double threat at (S)": lambda m, s: (
        m.was.is_double_threat(s, m.they) and not m.now.is_double_threat(s, m.they)
    ),
    "It stops THEY's run of fours from (S)": lambda m, s: (
        m.was.wins_by_fours([s], m.they, 5) and not m.now.wins_by_fours([s], m.they, 5)
    ),
    "S left a four unblocked": lambda m: m.now.fives(m.they),
    "S left an open three unanswered": lambda m: (
        m.now.has_open_three(m.they) and not m.now.fives(m.me)
    ),
    "S allowed a double four at (S)": lambda m, s: m.now.wins_by_fours([s], m.they),
    "S allowed a four and an open three at (S)": lambda m, s: m.now.is_four_three(s, m.they),
    "S allowed a run of fours from (S)": lambda m, s: m.now.wins_by_fours([s], m.they, 5),
    "S allowed two open threes at (S)": lambda m, s: m.now.open_threes_by(s, m.they) > 1,
}

# S is a square. Each pattern's groups follow the move into its check.
CLAIMS = {
    "It completes a line and wins now|It takes a third board in a row and wins now|S won the game"
    "|S would have won at once": lambda m: m.after.result == m.me,
    "It blocks THEY, who could win there next move": Move.blocks,
    "It blocks one line, but THEY can still win at (S)": lambda m, s: (
        m.blocks() and m.square(s) in wins(m.after)
    ),
    "It blocks THEY, and makes a fork: ME can win at (.*)": lambda m, s: (
        m.blocks() and m.is_fork(s)
    ),
    "It makes a fork: ME can win at (.*)": Move.is_fork,
    "THEY has to block at (S), and then ME can make a fork": lambda m, s: (
        m.must_block(s) and forks(m.after.played(m.square(s)))
    ),
    "THEY has to block at (S), and ME stays on course to win": lambda m, s: (
        m.must_block(s) and m.worth()[0] == 1
    ),
    "It holds off a fork: THEY has to block at (S)": lambda m, s: (
        m.must_block(s) and not forks(m.after) and any(map(forks, m.others))
    ),
    "It stops a fork: THEY was about to get two ways to win": lambda m: (
        not forks(m.after) and any(map(forks, m.others))
    ),
    "THEY's fading mark has to leave (S), and ME wins there": lambda m, s: (
        (m.after.marks()[m.square(s)], m.after.lifetimes()[m.square(s)]) == (m.they, 1)
        and m.threatens(s)
        and m.wins_in(3)
    ),
    "Every square left makes a line for ME, so the game is lost": lambda m: all(
        each.result == m.they for each in [m.after, *m.others]
    ),
    "It leaves THEY only squares that make a line, and a line loses": lambda m: is_forced(
        m.after, m.me, 1
    ),
    "It makes no line": lambda m: m.after.result != m.they,
    "Playing (S) would(?: make a line)?, and lose": Move.makes_line,
    "It wins the (.*board)": lambda m, name: m.board(name, m.after).result == m.me,
    "It blocks THEY's line in the (.*board)": Move.blocks_in,
    "It sends THEY where no board can be won next move": Move.sends_safely,
    "(?:It is|S was) the only possible move": lambda m: not m.others,
    r"It forces a win in (\d+), counting both sides' moves": lambda m, n: m.wins_in(int(n)),
    "It lets ME force a win, whatever THEY does|S kept the win"
    "|With careful play, THEY runs out of safe squares first": lambda m: m.worth()[0] == 1,
    "S kept the win, though there was a quicker one": lambda m: (
        m.worth()[0] == 1 and any(r == 1 and n and n < m.worth()[1] for r, n in m.worths())
    ),
    "It holds the draw(?:: with careful play, ME cannot lose)?|S held the draw": lambda m: (
        m.worth()[0] == m.best_result() == 0
    ),
    "It is the only move that holds the draw": lambda m: (
        m.worth()[0] == 0 and [result for result, _n in m.worths()].count(-1) == len(m.others)
    ),
    "THEY can force a win, but this holds out as long as any move": lambda m: all(
        result == -1 and (plies or 0) <= m.worth()[1] for result, plies in m.worths()
    ),
    "THEY can force a win|Hope for a slip|S could not save the game: it was already lost": (
        lambda m: all(result == -1 for result, _plies in m.worths())
    ),
    "S leaves THEY a forced win": lambda m: m.worth()[0] == -1,
    r"S turned a (\w+) into a (\w+)": lambda m, was, now: (
        (m.best_result(), m.worth()[0]) == (RESULTS[was], RESULTS[now])
    ),
    "Better was S": lambda m: m.worth()[0] == m.best_result(),
    "It seems to give ME the best chances|The search prefers S|S was the search's own choice": (
        lambda m: any(v.cell == m.cell and v.score == m.values[0].score for v in m.values)
    ),
    "S was close to the search's choice": lambda m: any(
        v.cell == m.cell and m.values[0].score - v.score < 0.34 for v in m.values
    ),
    "S looks like a (?:slip|mistake)": lambda m: (
        any(v.cell == m.cell and m.values[0].score - v.score >= 0.2 for v in m.values)
        or (wins(m.before) and not m.after.result)
    ),
    "S kept a clear lead": lambda m: any(v.cell == m.cell and v.score > 0.4 for v in m.values),
} | {claim: on_grid(is_true) for claim, is_true in FIVE_IN_A_ROW.items()}


def check(text, move):
    """Gives the claims that it made. From a sentence that names a better move, that is meant."""
    sentences, made = [each.strip() for each in re.findall(r"[^.!]+", text)], set()
    assert len(set(sentences)) == len(sentences) and len(text) <= THREE_LINES, text
    assert len(re.findall("search|estimate|seems", text)) <= 1, text
    for sentence in sentences:
        better = re.fullmatch(
            r"(?:Better was|The search prefers) (\w+)|(\w+) would have.*", sentence
        )
        if better:
            move = Move(move.before, move.square(better[1] or better[2]), move.values)
        found = {claim: pattern(claim, move.me).fullmatch(sentence) for claim in CLAIMS}
        (claim,) = [claim for claim in CLAIMS if found[claim]]
        assert CLAIMS[claim](move, *found[claim].groups()), (sentence, move.before.key, move.cell)
        made.add(claim)
    return made


@cache
def pattern(claim, me):
    they = "O" if me == "X" else "X"
    return re.compile(claim.replace("THEY", they).replace("ME", me).replace("S", r"[a-z]\d+"))


def values_of(match):
    if match.game.is_small:
        return solved_values(match)
    verdicts = ask("analyse", match.game, match.moves, seconds=0.01)["moves"]
    return [Value(v["cell"], v["value"], v["exact"], v["plies"], v["score"]) for v in verdicts]


def claims_about(match):
    values = values_of(match)
    hint = best_move(match, values, PIECES)
    made = check(hint.text, Move(match, hint.cell, values))
    for value in {values[0], values[len(values) // 2], values[-1]}:
        comment = comment_on(match, Judgement(values, value.cell, is_large(match.game)), PIECES)
        made |= check(comment, Move(match, value.cell, values))
    return made


def claims_on_guesses(match, better, played, score=-0.5):
    """Whatever the search may come to think of two moves, what is said of the board must hold."""
    values = [
        Value(better, "win", False, None, 0.9),
        Value(played, "loss", score == -1, None, score),
    ]
    comment = comment_on(match, Judgement(values, played, True), PIECES)
    hint = check(best_move(match, values, PIECES, better).text, Move(match, better, values))
    return hint | check(comment, Move(match, played, values))


def claims_in_real_games(game):
    """A random game on a large board is long, and has few threats that anyone would meet."""
    made = set()
    for record in GAMES:
        whole = match_of(game, record)
        for count in range(4, len(whole.moves)):
            match, cell = whole.first(count), whole.moves[count]
            made |= claims_on_guesses(match, cell, 0)
            for later in whole.moves[count + 1 : count + 2]:
                made |= claims_on_guesses(match, later, cell)
    for record, better, played, score in GUESSES:
        cells = [parse_cell(game, name) for name in (better, played)]
        made |= claims_on_guesses(match_of(game, record), *cells, score)
    for record in PROVEN:
        made |= claims_about(match_of(game, record))
    return made


GUESSES = (
    ("h8 a15 i8 c15 j9 e15 j10", "j8", "o1", -1),
    ("h8 h9", "g9", "g7", 0.5),
    ("h8 h9 g9 i7 f8 g8 e7 h10 g7 f7 i10 i6 i5 h6 f6 i9 g5 h4 a1", "d4", "o1", -1),
    ("h8 h9 g9 i7 f8 g8 e7 h10 g7 f7 i10 i6 i5 h6 f6 i9 g5", "e5", "o1", -1),
    ("f8 e8 g8 a15 h8 i4 i5 c15 i6 e15 i7", "i8", "o1", -1),
)
PROVEN = (
    "h8 a15 i8 c15 j8 e15",
    "h8 a15 i8 c15 j8 e15 k8",
    "h8 g8 i8 c15 j8 e15 k8",
    " ".join(GAMES[0].split()[:18]),
)


@cache
def claims_in(game):
    if is_large(game):
        return claims_in_real_games(game)
    made = set()
    for seed in range(30 if game.is_small and not game.move_limit else 3):
        moves = random_game(game, seed)
        first = 4 if game.can_be_set_up and not game.is_small else 0  # an opening is slow to solve
        for count in range(len(moves) - 1, first, -1 if game.is_small else -2):
            made |= claims_about(Match(game, moves[:count]))
    return made


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_claim_is_true_short_and_made_once(game):
    assert len(claims_in(game)) > (5 if game.reasons else 3)  # a new game has only the values


def test_those_games_make_every_claim_that_there_is():
    made = set().union(*map(claims_in, all_games()))
    made |= claims_about(match_of(game_from_key("classic"), "a1 b2 c3"))
    gomoku = game_from_key("gomoku")
    attack = match_of(gomoku, " ".join(GAMES[0].split()[:16]))
    values = [Value(parse_cell(gomoku, "g5"), "win", True, None, 1), Value(0, "loss", True, 4, -1)]
    made |= check(best_move(attack, values, PIECES).text, Move(attack, values[0].cell, values))
    assert set(CLAIMS) - made == set()
