"""The Learn screen in the built site: what only a browser can show."""

import csv
import io
from datetime import UTC, datetime

from playwright.sync_api import expect

from engine.app.saves.items import ITEM_PREFIX
from engine.app.saves.ratings import rate_game
from engine.rules import make_game
from tests.support.headless import Browser
from tests.support.tour import PAGE_SIZE

PHONE = {"width": 360, "height": 640}


def test_a_game_is_listed_and_exported_and_of_two_boards_asked_for_the_last_opens(new_tab, host):
    tab = new_tab(timezone_id="Pacific/Auckland")
    tab.page.clock.set_fixed_time(datetime(2027, 2, 28, 20, 5, tzinfo=UTC))
    tab.open("?opponent=friend")("#matchup").click()
    tab("#first-name").fill("=<b>李")
    tab("#sheet-done").click()
    tab.play("a1 a2 b1 b2 c1")
    tab.reload().visit("learn")("#all-games").click()
    expect(tab("#past-game-0")).to_contain_text("=<b>李 beat Player 2 X won Mar 1, 2027 · 5 moves")
    with tab.page.expect_download() as download:
        tab("#export-csv").click()
    assert download.value.path().read_text("utf-8").startswith("\ufeffdate,")
    (row,) = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert (row["date"], row["x"]) == ("2027-03-01 09:05", "'=<b>李")

    tab("#games-of").press("Enter")
    for key in ("Tab", "ArrowUp", "ArrowUp"):
        tab.page.keyboard.press(key)
    expect(tab("#chooser-done")).to_have_text("Choose Ultimate")
    assert tab.accessibility_faults() == []
    tab.page.keyboard.press("Escape")
    expect(tab("#games-of")).to_be_focused()
    expect(tab("#games-of")).to_have_accessible_name("Game: All games")
    expect(tab.choose_game("#games-of", "classic")("#games-of")).to_have_text("Classic")
    tab("#games-ended").select_option("drawn")
    expect(tab.reload()("#games-summary")).to_have_text("No game fits those choices.")
    tab("#games-ended").select_option("")
    tab("#past-game-0").press("Enter")
    expect(tab("#graph")).to_be_visible()
    tab("#return-board").click()
    expect(tab("#past-game-0")).to_be_focused()

    saves = Browser().open().app.saves
    for game, score in enumerate([1, 0, 1]):
        rate_game(saves, make_game("ultimate"), str(game), 1200, score, 30_000_000)
    item = [ITEM_PREFIX + "ratings/ultimate", saves.text("ratings/ultimate")]
    tab.page.evaluate("item => localStorage.setItem(...item)", item)
    tab.visit("learn")("#rating-ultimate").click()
    tab("#rating-game").press("ArrowLeft")
    expect(tab("#rating-reading")).to_contain_text("Game 2, Jan 15, 2027: ")
    tab("#rating-card summary").click()
    assert tab.accessibility_faults() == []

    tab.visit("learn")("#lesson-ultimate").wait_for()
    assert host.asked_for("bundles/lessons") == []  # so both are asked for during its download
    tab.page.evaluate(
        "ids => ids.forEach(id => document.getElementById(id).click())",
        ["lesson-ultimate", "lesson-reverse"],
    )
    expect(tab("#heading")).to_have_text("Learn Reverse")
    expect(tab("[data-cell]:focus")).to_have_count(1)


def test_the_analysis_board_and_the_search_by_keyboard(new_tab):
    tab = new_tab(viewport=PHONE).open("?screen=learn")
    analyse(tab)
    follow_the_search(tab.visit("learn"))


def analyse(tab):
    tab("#open-analysis").click()
    expect(tab("[data-cell]:focus")).to_have_count(1)
    tab.page.keyboard.type("521")
    expect(tab("#evaluation")).to_have_attribute("aria-label", "With best play X wins in 4 moves.")
    tab("#graph-step").press("ArrowLeft")
    assert tab.marks() == {"b2": "X", "b1": "O"}
    tab("#analysis-back").press("ArrowLeft")
    tab.page.keyboard.press("9")
    expect(tab("#variations button")).to_have_text(["2. c3"])
    tab("#analysis-moves [aria-current]").press("ArrowUp")
    expect(tab("#analysis-moves :focus")).to_have_text("2. b1 ??")
    assert tab.page.evaluate(PAGE_SIZE) == [360, 640]


def follow_the_search(tab):
    """Its node in hand stays in view."""
    tab("#watch-search").click()
    expect(tab("#to-visit")).to_have_text("18,297")
    first, last, root, offer = (
        tab(part).bounding_box()
        for part in ("#search-first", "#search-last", ".node[aria-current]", "#small-example")
    )
    assert first["y"] == last["y"] and root["x"] + root["width"] <= offer["x"]
    for size in (PHONE, {"width": 1280, "height": 720}):
        tab.page.set_viewport_size(size)
        tab.page.keyboard.press("Home")
        for _ in range(16):
            tab.page.keyboard.press("ArrowRight")
            assert tab.covered(".node[aria-current]", "#search-words", "#search-next") == [], size
    assert "row" in tab.spoken()[-1].lower()
    tab("#skip-mirrors").check()
    expect(tab("#to-visit")).to_have_text("3,082")
    tab("#skip-mirrors").press("End")
    tab('.node[data-state="done"]').nth(1).click()
    expect(tab("#search-words")).to_contain_text("X's a1 backs up 0")


def test_the_offer_of_a_lesson_moves_nothing_and_the_lesson_fits_a_phone(new_tab):
    tab = new_tab(viewport=PHONE).open("?game=ultimate&opponent=friend")
    expect(tab("#take-lesson")).to_be_visible()
    box = tab("#board").bounding_box()
    tab("#take-lesson").click()
    for square in ("d4", "e4", "f4", "a4", "b4", "c4", "g6", "h6", "i6"):
        expect(tab("#lesson-text")).to_be_visible()
        assert tab.page.evaluate(PAGE_SIZE) == [360, 640]
        tab.play(square)
    tab("#step-up").press("Enter")
    expect(tab("#lesson-offer")).to_be_hidden()
    assert tab("#board").bounding_box() == box
