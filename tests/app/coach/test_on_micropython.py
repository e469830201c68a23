"""The page's interpreter gives the advice that the other tests prove on CPython."""

from tests.test_micropython import run_in_micropython

SCENARIO = """
from engine.app.coach.puzzles import all_puzzles, puzzle_of_the_day
from engine.app.coach.puzzle_table import PuzzleTable
from engine.app.coach.reasons import best_move
from engine.app.coach.review import Review
from engine.app.coach.values import Value, solved_values
from engine.app.match import Match
from engine.app.saves import Saves, Store
from engine.app.settings import Settings
from engine.chance import Chance

chance, saves = Chance(1), Saves(Store())
for misere in "01" * 25:
    settings = Settings({"misere": misere})
    match = Match(settings.game)
    while not match.result:
        values = solved_values(match)
        reason = best_move(match, values, {"X": "🐱", "O": "O"})
        print(reason.cell, reason.text, " ".join(value.note(True).text for value in values))
        match = match.played(chance.choice(values).cell)
    print(Review(match, settings, saves).introduction())
for score in (-0.481, -0.001, 0.62):
    print(Value(0, "draw", False, None, score).note(False).text)
for day in range(20800, 20820):
    table = PuzzleTable(puzzle_of_the_day(all_puzzles(), day), saves)
    print(table.puzzle.id, table.introduction(), table.right_moves(), table.hint().text)
"""


def test_micropython_gives_the_same_advice_and_daily_puzzles(capsys):
    exec(SCENARIO, {})
    assert run_in_micropython(SCENARIO) == capsys.readouterr().out
