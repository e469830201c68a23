"""The coach at a table with no page, and a search of 3×3 that shares no code with the engine."""

from functools import cache

from engine.app.coach.coach import Coach
from engine.app.coach.values import Value
from engine.app.match import Match
from engine.app.saves import Saves, Store
from engine.app.session import Session
from engine.app.settings import Settings
from engine.rules import cell_name, format_moves, parse_cell, parse_moves
from tests.support.searching import ask

ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def match_of(game, text):
    return Match(game, parse_moves(game, text))


def board_of(match):
    """A 3×3 board as nine letters, with a dot for an empty square."""
    board = "." * 9
    for index, cell in enumerate(match.moves):
        board = put(board, cell, "XO"[index % 2])
    return board


def put(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


def empties(board):
    return [cell for cell in range(9) if board[cell] == "."]


def mover(board):
    return "X" if board.count(".") % 2 else "O"


@cache
def has_line(board, mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in ROWS)


@cache
def completions(board, mark):
    return [cell for cell in empties(board) if has_line(put(board, cell, mark), mark)]


@cache
def true_values(board, misere):
    """For each empty square: 1, 0 or -1 for the mover, and the moves to the end with best play."""
    values = {}
    for cell in empties(board):
        after = put(board, cell, mover(board))
        if has_line(after, mover(board)):
            values[cell] = (-1 if misere else 1, 1)
        elif "." not in after:
            values[cell] = (0, 1)
        else:
            result, length = max(true_values(after, misere).values(), key=merit)
            values[cell] = (-result, length + 1)
    return values


def merit(value):
    return value[0] * (20 - value[1])


@cache
def unfinished_matches(game):
    found, waiting = {}, [Match(game)]
    while waiting:
        match = waiting.pop()
        if not match.result and match.position not in found:
            found[match.position] = match
            waiting += [match.played(cell) for cell in game.legal_moves(match.position)]
    return list(found.values())


class Room:
    """Stands in for the page: performs the coach's effects, then has it follow the board."""

    def __init__(self, streak=0, **settings):
        self.saves = Saves(Store())
        self.session = Session(Settings(settings), self.saves)
        for _ in range(streak):
            self.session.scores.record(self.session.settings.slot, "won", True)
        self.coach = Coach(self.session)
        self.guest = None
        self.perform([])

    @property
    def table(self):
        return self.guest or self.session

    @property
    def moves(self):
        return format_moves(self.view.match.game, self.view.match.moves, " ")

    @property
    def streak(self):
        return self.session.scores.all_time(self.session.settings.slot)["streak"]

    def perform(self, effects):
        self.notice, self.question, self.effects = "", None, effects
        for name, *arguments in effects:
            if name == "notice":
                self.notice = arguments[0]
            elif name == "coach.lend":
                self.guest = arguments[0]
            elif name == "coach.ask":
                self.question = arguments
        self.view = self.table.view()
        self.coach.follow(self.table, self.session)
        self.coach.decorate(self.view)

    def press(self, tool):
        self.perform(getattr(self.coach, tool)())

    def play(self, text):
        """Moves for the player and the computer alike."""
        for name in text.split():
            cell, awaited = parse_cell(self.view.match.game, name), self.table.awaited_reply()
            self.perform(self.table.reply(awaited[1], cell) if awaited else self.table.place(cell))
        return self

    def search(self):
        """Answers whatever the coach wants valued, and says how many positions that was."""
        count = 0
        while wanted := self.coach.wanted():
            verdicts = ask("analyse", wanted[0].game, wanted[0].moves)["moves"]
            self.perform(self.coach.analysed(wanted[0], [Value.from_verdict(v) for v in verdicts]))
            count += 1
            assert count < 100
        return count

    def marked(self, attribute):
        return {
            cell_name(self.view.match.game, cell): note.attributes[attribute]
            for cell, note in self.view.notes.items()
            if attribute in note.attributes
        }
