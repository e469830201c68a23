"""The puzzle of the day, the run of days and the calendar, as a player meets them."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import text
from engine.app.saves.items import ITEM_PREFIX
from engine.features.puzzles.dates import day_number, day_of
from engine.features.puzzles.days import puzzle_of_the_day
from engine.features.puzzles.solved import Days
from tests.support.headless import Browser
from tests.support.puzzles import solve, stumble

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHALLENGES = "?screen=challenges"
DAILY, CALENDAR = CHALLENGES + "&puzzle=daily", CHALLENGES + "&view=calendar"


def on(browser, day):
    """A day of March 2027, whose first is a Monday."""
    browser.date = date(2027, 3, day)
    return browser


def with_days(*days, today):
    browser = Browser()
    for day in days:
        solve(on(browser, day).open(DAILY)).close()
    return on(browser, today)


def cells(tab):
    tab.browser.run()
    return [day for week in tab["calendar"]["weeks"] for day in week["days"] if day["is_shown"]]


def states(browser, month=""):
    """Of the days that have been solved in some way."""
    tab = browser.open(CALENDAR + month)
    return {day["number"]: day["state"] for day in cells(tab) if day["state"] not in ("", "missed")}


def card(browser):
    return browser.open(CHALLENGES)["puzzles"]["daily"]


def pick(tab, day):
    return tab.press("screen.day", cells(tab)[day - 1]["value"])


def test_the_screen_says_how_hard_the_day_is():
    assert day_number(date(2027, 3, 1)) == (date(2027, 3, 1) - date(1970, 1, 1)).days
    for day, name in ((1, "Monday"), (7, "Sunday")):
        tab = on(Browser(), day).open(CHALLENGES)
        listed = tab["puzzles"]["daily_game"]
        assert (
            tab.press("puzzles.daily")["puzzle"]["state"]
            == f"{name} {day} March · Difficulty {day} of 7"
        )
        assert listed == f"{tab.match.game.title()} · Difficulty {day} of 7"


def test_every_game_can_be_solved_by_hints_without_the_search():
    first = day_of(2027, 1, 1)
    for puzzle in {
        p.start().game: p for p in map(puzzle_of_the_day, range(first, first + 365))
    }.values():
        browser = Browser()
        browser.date = date.fromisoformat(puzzle.id)
        tab = browser.open(DAILY)
        for _ in range(5):
            tab.play(" ".join(tab.press("coach.hint").marked("data-hint")))
        assert tab.view.status == "Solved!" and tab.match.result == puzzle.start().turn
        assert (
            "had to make a line" in tab.spoken[-2] + tab["puzzle-solved"]["praise"]
        ) == tab.match.game.misere
        assert not tab.asked("AskWorker") and tab.reload().view.status == "Solved!"


@pytest.mark.parametrize(
    "way", ["its button", "its address", "its date", "the calendar", "a reload"]
)
def test_todays_puzzle_is_credited_however_it_was_reached(way):
    tab = Browser().open(CHALLENGES)
    feature = tab.app.features.loaded["puzzles"]
    {
        "its button": lambda: tab.press("puzzles.daily"),
        "its address": lambda: tab.open(CHALLENGES + "&puzzle=DAILY"),
        "its date": lambda: tab.open(CHALLENGES + "&puzzle=2027-03-01"),
        "the calendar": lambda: pick(tab.press("puzzles.calendar"), 1),
        "a reload": lambda: tab.press("puzzles.daily").reload(),
    }[way]()
    assert not feature.has_solved_today()
    assert (solve(tab).view.status, tab.notice, tab["play"]["has_tools"]) == ("Solved!", "", False)
    assert tab.app.features.loaded["puzzles"].has_solved_today() and card(tab.browser) == "✓ Solved"
    assert tab["puzzle-solved"]["week"][0]["state"] == "on_the_day"
    assert (
        cells(tab.press("screen.next_step"))[0]["label"]
        == "Monday 1 March, Today, Solved on the day"
    )


def test_a_run_counts_each_day_once_and_lapses():
    browser = with_days(1, 3, 4, 4, 5, today=5)
    assert [card(on(browser, day)) for day in (5, 6, 7)] == [
        "✓ Solved · 3 days in a row",
        "Solve it to make 4 days in a row",
        "Not solved yet",
    ]


@pytest.mark.parametrize(
    ("days", "run"), [((1, 2, 3, 4, 3), 4), ((2, 1), 2), ((1, 2, 1, 3), 3), ((1, 2, 30, 3), 3)]
)
def test_flying_west_or_a_wrong_clock_does_not_cut_the_run(days, run):
    assert card(with_days(*days, today=days[-1])) == f"✓ Solved · {run} days in a row"


def test_a_missed_day_is_tried_without_changing_the_run():
    browser = with_days(1, 2, 4, 5, today=6)
    tab = pick(browser.open(CALENDAR), 3)
    moves = stumble(tab).press("screen.take_back").place(tab.app.board.right_moves()[0]).moves
    assert "puzzle=2027-03-03" in tab.address and tab.reload().moves == moves
    assert solve(tab)["puzzle-solved"]["next_step"] == "Today's puzzle"
    assert tab.press("puzzles.share").asked("Share")[0].text.endswith("&puzzle=2027-03-03")
    assert card(browser) == "Solve it to make 3 days in a row" and states(browser)[3] == "later"
    assert cells(tab.press("back"))[2]["label"] == "Wednesday 3 March, Solved later"
    assert stop(tab) == "Wednesday 3 March"
    solve(solve(pick(tab, 3)).press("screen.next_step"))
    assert card(browser) == "✓ Solved · 3 days in a row"
    assert solve(browser.open(CHALLENGES + "&puzzle=2027-03-02")).press("screen.next_step")[
        "calendar"
    ]
    assert states(browser)[2] == "on_the_day"


def test_help_with_a_missed_day_costs_nothing_and_is_made_good_another_day():
    browser = with_days(2, 3, today=4)
    assert not (tab := pick(browser.open(CALENDAR), 1).press("coach.hint")).question
    assert "You had help" in solve(tab)["puzzle-solved"]["standing"]
    solve(pick(browser.open(CALENDAR), 1))
    assert states(browser)[1] == "with_help" and card(browser).endswith("make 3 days in a row")
    solve(pick(on(browser, 5).open(CALENDAR), 1))
    assert states(browser)[1] == "later"


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("2027-03-02", "That puzzle opens on 2 March 2027."),
        ("9999-12-31", "That puzzle opens on 31 December 9999."),
        ("2026-11-30", "The puzzles go back to 1 December 2026."),
        ("0001-01-01", "The puzzles go back to 1 December 2026."),
        ("2027-02-29", "There is no puzzle at that address."),
        ("2027-٠٢-01", "There is no puzzle at that address."),
        ("2027-2-1", "There is no puzzle at that address."),
    ],
)
def test_a_day_that_has_no_puzzle_yet_cannot_be_opened(name, notice):
    tab = Browser().open(f"{CHALLENGES}&puzzle={name}")
    assert (tab.notice, tab.address) == (notice, CHALLENGES) and tab["puzzles"]
    assert "opens on 2 March" in pick(tab.press("puzzles.calendar"), 2).notice
    assert [day["number"] for day in cells(tab) if not day["is_closed"]] == [1]


@pytest.mark.parametrize(
    ("meanwhile", "today", "state"),
    [
        (lambda tab: tab, 4, "on_the_day"),
        (lambda tab: tab.reload(), 4, "on_the_day"),
        (lambda tab: tab.reload(), 2, "on_the_day"),
        (lambda tab: tab.visit("play").visit("challenges").reload(), 4, "on_the_day"),
        (lambda tab: pick(tab.press("back").press("puzzles.calendar"), 3).reload(), 4, "later"),
        (lambda tab: tab.browser.open(tab.address), 4, "later"),
        (lambda tab: tab, 5, "later"),
    ],
)
def test_a_puzzle_that_is_open_as_the_date_changes_counts_until_it_is_left(meanwhile, today, state):
    tab = with_days(2, today=3).open(DAILY)
    tab.place(tab.app.board.right_moves()[0])
    on(tab.browser, today)
    tab = solve(meanwhile(tab))
    assert states(tab.browser) == {2: "on_the_day", 3: state}
    shared = tab.press("puzzles.share").asked("Share")[0].text
    assert ("3 March 2027\n✅" in shared) == (state == "on_the_day")


@pytest.mark.parametrize("helped_in", ["this tab", "another tab"])
def test_midnight_does_not_take_back_help(helped_in):
    tab = Browser().open(DAILY)
    (tab if helped_in == "this tab" else tab.browser.open(DAILY)).press("coach.hint")
    stumble(on(tab.browser, 2).open(DAILY))
    solve(tab)
    assert states(tab.browser) == {1: "with_help"}


def test_two_tabs_keep_each_others_days():
    browser = on(Browser(), 3)
    calendar, first, second = browser.open(CALENDAR), browser.open(DAILY), browser.open(DAILY)
    solve(pick(browser.open(CALENDAR), 1))
    solve(first)
    assert second.catch_up()["puzzle"]["state"].endswith("✓ Solved")
    solve(second.press("coach.hint"))
    assert [day["state"] for day in cells(calendar.catch_up())[:4]] == [
        "later",
        "",
        "on_the_day",
        "",
    ]


def test_no_day_is_missed_before_the_first_that_counts():
    def week(browser):
        return [day["state"] for day in browser.open(CHALLENGES)["puzzles"]["week"]][:5]

    browser = on(Browser(), 3)
    assert week(browser) == [""] * 5
    monday = cells(browser.open(CALENDAR))[0]
    assert (monday["label"], monday["is_closed"]) == ("Monday 1 March, Not solved yet", False)
    solve(browser.open(DAILY))
    assert week(on(browser, 5)) == ["", "", "on_the_day", "missed", ""]


def test_a_solved_puzzle_that_is_reloaded_or_left_overnight_says_what_is_true():
    tab = solve(Browser().open(DAILY)).reload()
    assert tab.spoken[-1].startswith("Solved!") and tab.spoken[-1].endswith("puzzle tomorrow.")
    on(tab.browser, 2)
    solved = tab.catch_up()["puzzle-solved"]
    assert (solved["standing"], solved["next_step"]) == ("", "Today's puzzle")
    assert card(tab.browser) == "Solve it to make 2 days in a row"


def test_help_that_would_end_a_run_is_asked_about():
    browser = with_days(1, today=2)
    tab = browser.open(DAILY).press("coach.hint")
    assert tab.question.title == "End your run of days?"
    solve(tab.answer(False))
    assert card(browser) == "✓ Solved · 2 days in a row"
    solve(on(browser, 3).open(DAILY).press("coach.hint").answer())
    assert card(browser) == "Solved with help" and states(browser)[3] == "with_help"


def test_undo_twice_after_a_wrong_move_is_no_help():
    tab = with_days(3, today=4).open(DAILY)
    start = tab.moves
    stumble(tab.place(tab.app.board.right_moves()[0])).press("coach.undo").press("coach.undo")
    assert (tab.moves, tab.question, tab["play"]["badge"]) == (start, None, "")
    assert "no move of yours" in tab.press("coach.undo").notice
    assert solve(tab)["puzzle-solved"]["standing"] == "2 days in a row"
    assert "❌✅ Solved after 1 miss" in tab.press("puzzles.share").asked("Share")[0].text


def test_the_result_counts_misses_across_reloads_and_gives_nothing_away():
    tab = solve(stumble(stumble(with_days(1, today=2).open(DAILY)).reload()))
    stumble(tab.press("back").press("puzzles.daily")).press("back").press("puzzles.share")
    assert tab.asked("Share")[0].text.splitlines() == [
        "Tic-tac-toe puzzle of the day, 2 March 2027",
        "❌❌✅ Solved after 2 misses",
        "2 days in a row",
        f"{tab.page_url}?screen=challenges&puzzle=2027-03-02",
    ]


def test_the_result_owns_up_to_help_and_is_copied_where_it_cannot_be_sent():
    tab = solve(Browser().open(DAILY).press("coach.hint"))
    tab.can_share = False
    tab.press("puzzles.share")
    assert "💡 Solved with help" in tab.asked("Copy")[0].text and "copied" in tab.notice
    tab.press("back").browser.wait(10)
    assert tab.notice == ""
    tab.browser.date += timedelta(1)
    assert "new puzzle today" in tab.press("puzzles.share").notice
    solve(tab.press("puzzles.daily")).press("puzzles.share")
    assert "\n✅ Solved at the first try" in tab.asked("Copy")[1].text


def stop(tab):
    """The one day that Tab stops at, which has just been given the focus."""
    (day,) = [day for day in cells(tab) if day["tab_index"] == 0]
    assert tab.asked("Focus")[-1].target == day["id"]
    return day["label"].partition(",")[0]


def test_the_calendar_goes_by_keys_and_by_months():
    tab = on(Browser(), 31).open(CALENDAR)
    keys = ["right", "up", "left", "home", "end", "down"]
    assert [int(stop(tab.press("screen.key", key)).split()[1]) for key in keys] == [
        31,
        24,
        23,
        22,
        28,
        28,
    ]
    assert (
        tab["calendar"]["is_last"]
        and tab.press("screen.month", "1")["calendar"]["month"] == "March 2027"
    )
    assert (
        stop(tab.press("screen.key", "right").press("screen.month", "-1")) == "Sunday 28 February"
    )
    assert len(cells(tab.reload())) == 28 and tab.address.endswith("&month=2027-02")
    assert stop(tab.press("screen.key", "left")) == "Sunday 31 January"
    for month, shown in (
        ("1999-01", "December 2026"),
        ("2027-04", "March 2027"),
        ("x", "March 2027"),
    ):
        assert tab.go(f"{CALENDAR}&month={month}")["calendar"]["month"] == shown
        assert tab.notice == "The calendar has no such month."


def test_the_week_starts_and_runs_as_the_language_does(monkeypatch):
    tab = Browser().open(CALENDAR)
    assert tab["calendar"]["weekdays"][0]["name"] == "Monday"
    tab.language = "ar"
    monkeypatch.setattr(text.language, "is_right_to_left", True)
    assert tab.reload()["calendar"]["weekdays"][0]["name"] == "Saturday"
    tab.browser.run()
    assert [day["is_shown"] for day in tab["calendar"]["weeks"][0]["days"]].index(True) == 2
    assert "Tuesday" in stop(tab.press("screen.key", "left"))
    assert [day["number"] for day in tab.press("back")["puzzles"]["week"]] == [
        27,
        28,
        1,
        2,
        3,
        4,
        5,
    ]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 4))))
def test_runs_of_days_are_the_set_that_was_added(spans):
    days, expected = Days([]), set()
    for first, more in spans:
        days.add(first, first + more)
        expected.update(range(first, first + more + 1))
    days = Days(days.text().split())
    for day in range(36):
        gaps = set(range(-1, 37)) - expected
        length = min(g for g in gaps if g >= day) - max(g for g in gaps if g <= day) - 1
        assert days.run_through(day) == max(length, 0)


VERSION_1, VERSION_2 = (json.loads((FIXTURES / f"puzzles-{n}.json").read_bytes()) for n in (1, 2))


def with_storage(texts, today):
    browser = Browser()
    browser.store.texts.update(texts)
    return on(browser, today)


@pytest.mark.parametrize("kept", VERSION_1)
def test_a_run_from_version_1_goes_on_unbroken(kept):
    """Earlier releases wrote these, on solving the puzzles from 27 February to 2 March."""
    browser = with_storage(VERSION_1[kept], today=2)
    tab = browser.open(CHALLENGES)
    packs = tab["puzzles"]["packs"]
    assert card(browser) == "✓ Solved · 4 days in a row" and not tab["play"]["storage_problem"]
    assert sum(int(each["count"].split()[0]) for each in packs) == 4
    result = tab.press("puzzles.share").asked("Share")[0].text
    assert ("after 1 miss" in result) == (kept == "in items")  # the first did not count them
    solve(on(browser, 3).open(DAILY))
    assert card(browser) == "✓ Solved · 5 days in a row"
    assert states(browser, "&month=2027-02") == {27: "on_the_day", 28: "on_the_day"}
    assert (
        tab.reload()["puzzles"]["packs"] == packs and tab.app.saves.get("puzzles")["version"] == 2
    )


def test_a_run_from_before_the_first_puzzle_is_on_the_calendar():
    browser = Browser({"puzzles": {"day": day_of(2026, 10, 1), "run": 2}})
    assert states(browser, "&month=2026-09") == {30: "on_the_day"}


def test_help_with_the_puzzle_that_an_earlier_release_set_does_not_spoil_todays():
    today = day_of(2027, 3, 1)
    item = {"day": today - 1, "run": 1, "tried": today, "stumbles": "xh"}
    tab = solve(Browser({"puzzles": item | {"helped_on": today, "helped": "12fde"}}).open(DAILY))
    assert "first try\n2 days in a row" in tab.press("puzzles.share").asked("Share")[0].text
    assert tab.go(CHALLENGES + "&puzzle=12fde")["play"]["badge"] == "Practice"


def test_a_day_from_a_tab_of_an_earlier_release_joins_the_run():
    browser = with_days(1, today=2)
    browser.open().app.saves.update("puzzles", {"day": day_of(2027, 3, 2), "run": 1})
    assert card(browser) == "✓ Solved · 2 days in a row"


def test_version_2_opens_whole_and_a_backup_carries_it():
    browser = Browser()
    (old := with_storage(VERSION_2, today=6).open()).press("backup.export").browser.run()
    tab = on(browser, 6).open().press("backup.import", old.asked("Download")[-1].text.encode())
    browser.run(until=lambda: tab.question)
    app = tab.answer().app
    browser.run(until=lambda: tab.app is not app)
    assert states(browser) == {1: "later", 2: "with_help", 4: "on_the_day", 5: "on_the_day"}
    tab = solve(browser.open(DAILY)).press("puzzles.share")
    assert "after 1 miss\n3 days in a row" in tab.asked("Share")[0].text


def test_progress_from_a_newer_version_is_left_untouched():
    tab = Browser({"puzzles": {"version": 3, "on_the_day": [1, 2]}}).open(DAILY)
    before = tab.store.texts[ITEM_PREFIX + "puzzles"]
    assert "newer version" in solve(stumble(tab))["puzzle-solved"]["standing"]
    assert tab.store.texts[ITEM_PREFIX + "puzzles"] == before and not tab["play"]["storage_problem"]
