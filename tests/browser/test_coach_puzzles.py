from datetime import UTC, date, datetime

from playwright.sync_api import expect

from engine.features.puzzles.packs import all_puzzles, day_number, puzzle_of_the_day
from engine.rules import format_moves

ALL = all_puzzles()


def answer(puzzle):
    start = puzzle.start()
    return format_moves(start.game, puzzle.lines()[-1][len(start.moves) :: 2], " ")


def test_puzzles_are_solved_saved_and_resumed(new_tab):
    tab = new_tab(timezone_id="Pacific/Auckland")
    tab.page.clock.set_fixed_time(datetime(2027, 2, 28, 20, tzinfo=UTC))  # 1 March there
    tab.open("?opponent=friend").play("b2")
    tab.visit("challenges")('#puzzle-packs [value="fork"]').click()
    fork = next(puzzle for puzzle in ALL if puzzle.pack == "fork")
    expect(tab("#puzzle-task")).to_contain_text("Make a fork")
    expect(tab("[data-legal]:focus")).to_have_count(1)
    before = tab.marks()
    tab.play("c3")
    expect(tab("#notice")).to_contain_text("Try again")
    assert tab.marks() == before | {"c3": "O", "a1": "X"}
    assert tab.accessibility_faults() == []
    tab("#take-back").click()
    assert tab.marks() == before
    tab.play(answer(fork))
    expect(tab("#status")).to_have_text("Solved!")
    tab("#next-puzzle").click()
    expect(tab("#puzzle-state")).to_contain_text("2 of")
    expect(tab.reload()("#puzzle-state")).to_contain_text("2 of")

    tab.visit("challenges")('#puzzle-packs [value="ultimate"]').click()
    tab.play(answer(next(puzzle for puzzle in ALL if puzzle.pack == "ultimate")))
    expect(tab("#puzzle-state")).to_have_text("1 of 30 · ✓ Solved")
    tab("#return-board").click()
    tab("#daily-puzzle").click()
    tab.play(answer(puzzle_of_the_day(day_number(date(2027, 3, 1)))))
    expect(tab("#status")).to_have_text("Solved!")

    assert tab.reload().visit("play").marks() == {"b2": "X"}
    tab.visit("challenges")("#return-board").click()
    expect(tab("#daily-state")).to_have_text("✓ Solved")
    assert len(tab.saved()["puzzles"]["solved"].split()) == 3
    tab('#puzzle-packs [value="fork"]').click()
    expect(tab("#puzzle-state")).to_contain_text("2 of")
