"""Undo, hints, values, review and the game tree, in the built site."""

import json
import re

from playwright.sync_api import expect

from engine.app.board.layout import is_large
from engine.rules import cell_name, format_moves, make_game
from engine.rules.catalog import GAMES
from engine.rules.match import Match
from tests.support.searching import random_game
from tests.support.tab import nearly_over
from tests.support.tour import PAGE_SIZE

OVERFLOW = "part => part.scrollHeight - part.clientHeight"  # of a row that its card has squeezed
CURRENT = "#analysis-moves [aria-current]"
IN_PROGRESS = {
    "scores": {"classic/best": {"won": 0, "drawn": 3, "lost": 0, "streak": 3, "best": 3}},
    "games": {"classic/best": {"moves": "b2,a1", "side": "X"}},
}
COUNT_FRAMES_WHILE_COUNTING = """() => {
    window.framesWhileCounting = 0;
    (function look() {
        framesWhileCounting += document.querySelector("#minimax-count")?.textContent === "…";
        if (!document.querySelector("[data-counted]")) requestAnimationFrame(look);
    })();
}"""


def press(tab, selector):
    tab(selector).focus()
    tab.page.keyboard.press("Enter")


def faults_in_both_schemes(tab):
    faults = []
    for scheme in ("dark", "light"):
        tab.page.emulate_media(color_scheme=scheme)
        faults += tab.accessibility_faults()
    return faults


def test_help_by_keyboard_asks_first_and_makes_the_game_practice(new_tab, host):
    tab = new_tab(saved=IN_PROGRESS).open("?level=best")
    assert not [path for path in host.requests if "coach" in path]
    press(tab, "#hint")
    expect(tab("#confirm-title")).to_have_text("End your streak of 3?")
    tab.page.keyboard.press("Escape")
    expect(tab("#hint")).to_be_focused()
    expect(tab("#streak")).to_have_text("3")
    expect(tab("[data-hint]")).to_have_count(0)

    press(tab, "#hint")
    press(tab, "#confirm-yes")
    expect(tab("#notice")).to_contain_text(re.compile("holds the draw.*practice.*streak of 3"))
    expect(tab("#streak")).to_have_text("0")
    expect(tab("#badge")).to_have_text("Practice")
    expect(tab("[data-hint]")).to_have_attribute("aria-label", re.compile("empty, hint$"))
    expect(tab("[data-value]")).to_have_count(0)

    press(tab, "#undo")
    assert tab.marks() == {}
    press(tab, "#redo")
    tab.page.keyboard.press("Enter")
    assert tab.marks() == {"b2": "X", "a1": "O"}
    expect(tab("#redo")).to_be_focused()
    assert "Replayed 2 moves. Your turn." in tab.spoken()

    press(tab, "#show-values")
    tab.play("b1")
    expect(tab.square("b3")).to_have_attribute("data-mark", "O")
    expect(tab("#show-values")).to_have_attribute("aria-pressed", "true")
    expect(tab("[data-value]")).to_have_count(5)
    expect(tab.square("c1")).to_have_attribute("data-value", "loss")
    expect(tab.square("c1")).to_have_attribute("data-note", "▼ Loss\nin 4")
    expect(tab.square("c1")).to_have_attribute("aria-label", re.compile("loss in 4 moves$"))
    tab("#hint").click()
    assert faults_in_both_schemes(tab) == []

    tab("#new-game").click()
    expect(tab("#show-values")).to_have_attribute("aria-pressed", "false")
    expect(tab("[data-value], [data-hint]")).to_have_count(0)
    expect(tab("#badge")).to_be_hidden()


def test_a_review_by_keys_touch_and_mouse_and_its_mistake_as_a_puzzle(new_tab):
    tab = new_tab(viewport={"width": 320, "height": 640}, has_touch=True).open("?opponent=friend")
    tab.play("a1 b2 c3 c1 b1 a3")
    press(tab, "#review")
    expect(tab("#analysis-comment")).to_contain_text("Better was ★ a3")
    expect(tab.square("a3")).to_have_attribute("aria-label", re.compile("better move$"))
    assert tab.square("b1").evaluate("e => getComputedStyle(e, '::after').content") == '"??"'
    expect(tab("#analysis-back")).to_be_focused()
    expect(tab(CURRENT)).to_be_in_viewport(ratio=1)
    assert faults_in_both_schemes(tab) == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 320

    tab.page.keyboard.press("Home")
    tab.page.keyboard.press("ArrowRight")
    assert tab.marks() == {"a1": "X"}
    assert "X played row 1, column 1. That move held the draw." in tab.spoken()[-1]
    tab('#graph [data-step="4"]').tap()
    expect(tab(CURRENT)).to_have_accessible_name("4. c1 by O, mistake")
    plot = tab("#plot").bounding_box()
    tab.page.mouse.move(plot["x"], plot["y"])
    tab.page.mouse.down()
    tab.page.mouse.move(plot["x"] + plot["width"] / 3, plot["y"])
    tab.page.mouse.up()
    expect(tab(CURRENT)).to_have_text("2. b2")

    press(tab, "#learn-from-mistakes")
    press(tab, '#mistakes-card [value="X"]')
    expect(tab("[data-cell]:focus")).to_have_count(1)
    tab.page.keyboard.press("7")
    expect(tab("#next-mistake")).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(tab("#mistakes-words")).to_have_text("You found 1 of 1.")
    tab.page.keyboard.press("Enter")
    expect(tab(CURRENT)).to_have_text("2. b2")
    tab("#return-board").click()
    assert tab.result() == "O"


def test_the_searches_are_counted_while_the_page_stays_live(tab):
    tab.open("?screen=learn")
    tab.page.evaluate(COUNT_FRAMES_WHILE_COUNTING)
    tab("#show-tree").click()
    press(tab, '#tree [data-moves="b2"] > summary')
    expect(tab('#tree [data-moves="b2,b1"] > summary')).to_have_text("O b1: X wins in 6 +1")
    expect(tab("#count-result")).to_contain_text("skips 96%")
    expect(tab("#minimax-count")).to_have_text("549,946")
    expect(tab("#alphabeta-count")).to_have_text("18,297")
    assert tab.page.evaluate("framesWhileCounting") > 3
    assert tab("#tree").evaluate(OVERFLOW) == 0
    assert faults_in_both_schemes(tab) == []

    press(tab, '#tree [data-moves="a1"] > summary')
    tab.page.keyboard.press("5")
    expect(tab("#minimax-count")).to_have_text("55,505")
    tab("#return-board").click()
    expect(tab("#thinking")).to_be_hidden()


def test_offline_one_worker_gives_estimates_hints_a_review_and_the_top_levels_moves(new_tab, host):
    tab = new_tab(offline=True, saved=nearly_over("4x4/best", "5x5/best")).open()
    tab.wait_until_offline_ready()
    host.stop()
    tab.open("?game=ultimate&level=best")
    tab("#show-values").click()
    expect(tab("[data-value]")).to_have_count(81)
    expect(tab("#values-key")).to_contain_text("estimate")
    tab.page.set_viewport_size({"width": 360, "height": 640})
    size = tab.square("e5").evaluate("square => getComputedStyle(square, '::after').fontSize")
    assert float(size.removesuffix("px")) >= 11
    expect(tab.square("e5")).to_have_attribute("aria-label", re.compile("estimated"))
    tab.play("e5")
    expect(tab('[data-cell][data-mark="O"]')).to_have_count(1)
    tab("#hint").click()
    expect(tab("[data-hint][data-legal]")).to_have_count(1)
    expect(tab("[data-value]")).to_have_count(len(tab.legal()))

    for game in ("5x5", "4x4"):
        assert tab.set_up(game=game).play_out()
    tab.set_up(opponent="friend").play("a1 a2 b1 b2 c1 c2 d1")
    tab("#review").click()
    expect(tab("#analysis-moves [aria-current]")).to_have_text("6. c2 ??")
    expect(tab.square("d1")).to_have_attribute("data-hint", "blocks")
    assert len(tab.page.workers) == 1
    tab.visit("challenges")("#daily-puzzle").click()
    expect(tab("#heading")).to_have_text("Puzzle of the day")
    deepen_the_analysis_of_a_big_game(tab)
    for kind in GAMES:
        see_a_whole_review_on_a_phone(tab, make_game(kind.name))


def see_a_whole_review_on_a_phone(tab, game):
    """Of a long game between long names that ends in a forfeit, and then of a new variation."""
    fault = ["error", "ZeroDivisionError: division by zero", 12, ""]
    players = json.dumps(["Wolfeschlegelsteinhausen " * 3, "Featherstonehaugh " * 4, fault])
    moves = random_game(game, 1)[:-1]
    query = f"?screen=learn&view=review&game={game.name}#moves={format_moves(game, moves)}"
    tab.go(f"{query}&players={players.encode().hex()}", f"#graph-step[max='{len(moves)}']")
    expect(tab("#analysis-comment")).to_contain_text("forfeited: on line 12")
    assert_in_view(tab, game)
    tab("#analysis-more").click()
    assert tab.covered("#play-on", "#scorecard" if is_large(game) else CURRENT) == []
    tab("#analysis-back").click()
    assert_in_view(tab, game)
    step = max(n for n in range(len(moves) - 1) if Match(game, moves[:n]).legal_moves()[2:])
    tab("#graph-step").fill(str(step))
    tab("[data-legal]:not([data-hint])").evaluate_all(
        "(squares, played) => squares.find((each) => each.dataset.cell !== played).click()",
        cell_name(game, moves[step]),
    )
    expect(tab(CURRENT)).to_have_attribute("data-aside", "")
    assert_in_view(tab, game)


def assert_in_view(tab, game):
    """A large board has the whole width, so its moves and its scorecard are a scroll away."""
    tab(CURRENT).wait_for(state="attached")
    parts = ["#board", "#graph", "#analysis-comment", "#analysis-back", "#analysis-next"]
    parts += [] if is_large(game) else ["#scorecard", CURRENT]
    assert tab.covered(*parts) == [] and tab.page.evaluate(PAGE_SIZE) == [360, 640]
    if is_large(game):
        tab("#analysis-card").evaluate("card => card.scrollBy(0, 60)")
    expect(tab(CURRENT)).to_be_in_viewport(ratio=1)


def deepen_the_analysis_of_a_big_game(tab):
    tab.go("?screen=learn", "#open-text")
    tab("#open-text").fill("https://uttt.ai/init?actions=x40o38x20o26")
    tab("#open-game").click()
    expect(tab("[data-value]")).to_have_count(9)
    assert tab("#best-line").evaluate(OVERFLOW) == 0
    first = tab("#search-state").text_content()
    expect(tab("#search-state")).not_to_have_text(first)
    tab("#best-line [data-tone]").nth(1).click()
    assert len(tab.marks()) == 6


def test_exported_text_opens_and_its_analysis_outlasts_empty_board_and_a_reload(tab, host):
    host.hold_back_python()
    tab.open("?screen=learn")
    tab("#open-text").fill("> 4×4 andersrum · Verloren\r\n> X: b2, O: X: 1.\r\n> 1. a1 2. d4")
    tab("#open-game").click()
    expect(tab("#heading")).to_have_text("Analysis · 4×4 reverse")
    tab("#new-analysis").dblclick()
    expect(tab("#undo-notice")).to_be_in_viewport()
    tab.reload()("#other-analyses summary").press("Enter")
    assert tab.marks() == {} and tab.accessibility_faults() == []
    tab("#other-analyses button").press("Enter")
    assert tab.marks() == {"a1": "X", "d4": "O"}
