from datetime import UTC, datetime

from playwright.sync_api import expect

from engine.features.puzzles.dates import day_of
from engine.features.puzzles.days import puzzle_of_the_day
from engine.features.puzzles.packs import all_puzzles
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
    expect(tab("#notice")).to_contain_text("Then X plays a1")
    assert tab.marks() == before | {"c3": "O", "a1": "X"}
    assert tab.accessibility_faults() == []
    tab("#take-back").click()
    assert tab.marks() == before
    tab.play(answer(fork))
    expect(tab("#status")).to_have_text("Solved!")
    assert tab("main button:not([data-cell]):visible").count() == 3  # with the way back
    tab("#next-puzzle").click()
    expect(tab("#puzzle-state")).to_contain_text("2 of")

    tab("#return-board").click()
    tab("#daily-puzzle").click()
    tab.play(answer(puzzle_of_the_day(day_of(2027, 3, 1))))
    expect(tab.reload()("#status")).to_have_text("Solved!")
    tab("#next-puzzle").click()
    tab('#calendar [aria-current="date"]').press("ArrowLeft")
    expect(tab(":focus")).to_have_attribute("aria-label", "Sunday 28 February, Not solved yet")
    expect(tab("#calendar-month")).to_have_text("February 2027")
    tab.page.keyboard.press("Enter")
    expect(tab("#puzzle-state")).to_have_text("Sunday 28 February · Difficulty 7 of 7")
    tab("#return-board").click()
    tab.page.keyboard.press("PageDown")
    expect(tab(":focus")).to_have_attribute("aria-label", "Sunday 28 March")

    assert tab.visit("play").marks() == {"b2": "X"}
    tab.visit("challenges")("#return-board").click()
    expect(tab("#daily-state")).to_have_text("✓ Solved")
    tab.page.clock.set_fixed_time(datetime(2027, 3, 1, 20, tzinfo=UTC))
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    expect(tab("#daily-state")).to_have_text("Solve it to make 2 days in a row")
    tab('#puzzle-packs [value="fork"]').click()
    expect(tab("#puzzle-state")).to_contain_text("2 of")
