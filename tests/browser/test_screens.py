"""Getting about, notices, double taps, and what only a browser can make felt."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
ABOUT_TO_WIN = {"games": {"classic/medium": {"moves": "a1,a2,b1,b2", "side": "X"}}}
ABOUT_TO_LOSE = {"games": {"classic/medium": {"moves": "b2,a1,c1,a3", "side": "X"}}}
NOTE_WHAT_IS_FELT = """
window.felt = { notes: 0, vibrations: 0, animations: [] };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { felt.notes++; start.call(this, when); };
navigator.vibrate = () => felt.vibrations++;
addEventListener("animationstart", ({ animationName }) => felt.animations.push(animationName));
"""
NOTE_A_GLIMPSE_OF_THE_BOARD = """addEventListener("load", () => {
  window.glimpsed = board.checkVisibility({ visibilityProperty: true });
})"""
NOTE_THE_FIRST_THEME = """addEventListener("DOMContentLoaded", () => {
  window.firstTheme = document.documentElement.dataset.theme;
})"""


def test_tabs_back_forward_and_reload(new_tab, host):
    tab = new_tab(**PHONE).open("?opponent=friend")
    tab.play("b2")
    assert host.asked_for("/bundles/") == []
    screens = ["challenges", "learn", "lab", "settings"]
    for screen in screens:
        tab.visit(screen)
        assert tab.page.url == tab.url + "?screen=" + screen
        expect(tab.page).to_have_title(screen.title() + " · Tic-tac-toe")
        expect(tab("h1")).to_be_focused()
        expect(tab("nav [aria-current]")).to_have_attribute("data-screen", screen)
        expect(tab("#board")).to_be_hidden()
    tab.page.add_init_script(NOTE_A_GLIMPSE_OF_THE_BOARD)
    assert tab.reload().page.evaluate("glimpsed") is False
    for screen in reversed(["play", *screens[:-1]]):
        tab.page.go_back()
        expect(tab("html")).to_have_attribute("data-screen", screen)
    assert tab.marks() == {"b2": "X"}
    tab.page.go_forward()
    expect(tab("#daily-puzzle")).to_be_visible()


def test_four_taps_choose_any_game_and_opponent(new_tab):
    tab = new_tab(**PHONE).open()
    tab("#matchup").tap()
    for name in (re.compile("^Ultimate"), "Two players"):
        choice = tab.page.get_by_role("radio", name=name)
        expect(choice).to_be_in_viewport(ratio=1)
        choice.tap()
    tab("#first-name").fill("<b>Zoë</b>")
    tab("#sheet-done").tap()
    expect(tab("#matchup")).to_contain_text("Ultimate · Two players")
    expect(tab("#matchup")).to_be_focused()
    expect(tab("#status")).to_have_text("<b>Zoë</b> to play")

    for close in (lambda: tab.page.keyboard.press("Escape"), lambda: tab.page.mouse.click(180, 4)):
        tab("#matchup").press("Enter")
        expect(tab("#sheet")).to_be_visible()
        close()
        expect(tab("#sheet")).to_be_hidden()


# The tabs, the score, the status and the control in use are never covered.
UNDER_THE_NOTICE = """() => {
  const box = document.querySelector("#notice-box"), notice = box.getBoundingClientRect();
  return [...document.querySelectorAll(".tabs, #scoreboard, #turn, #board, #result, :focus")]
    .filter((part) => {
      const { top, bottom } = part.getBoundingClientRect();
      return top < notice.bottom - 1 && bottom > notice.top + 1 && !box.contains(part);
    })
    .map((part) => part.id || part.className);
}"""


def test_new_game_is_undone_or_its_notice_dismissed_by_keyboard(new_tab):
    tab = new_tab(saved=ABOUT_TO_WIN).open()
    marks = tab.marks()
    for button in ("#undo-notice", "#notice-box .icon"):
        assert tab.marks() == marks
        tab("#new-game").press("Enter")
        tab(button).press("Enter")
        expect(tab("#board :focus")).to_have_count(1)
    assert tab.marks() == {}


def test_what_is_typed_outlasts_a_reload(tab):
    tab.open("?opponent=friend")("#matchup").click()
    tab("#first-name").press_sequentially("Mary Ann")
    expect(tab.reload()("#status")).to_have_text("Mary Ann to play")
    tab.visit("settings")("#piece-x").focus()
    tab.page.keyboard.insert_text("🦄")
    expect(tab.reload()("#piece-x")).to_have_value("🦄")
    tab.visit("play").set_up(opponent="remote")("#remote-menu").click()
    tab("#remote-name").press_sequentially("Zoë")
    tab.reload()("#remote-menu").click()
    expect(tab("#remote-name")).to_have_value("Zoë")


def test_a_notice_is_in_view_wherever_it_comes(new_tab, host):
    tab = new_tab(saved=ABOUT_TO_WIN, **PHONE).open()

    def check(text, notice="#notice"):
        expect(tab(notice)).to_contain_text(text)
        expect(tab(notice)).to_be_in_viewport(ratio=1)
        assert notice != "#notice" or tab.page.evaluate(UNDER_THE_NOTICE) == []

    tab.square("a1").tap()
    check("taken")
    tab.play("c1")
    tab.square("c3").tap()
    check("The game is over")
    tab.set_up(game="5x5").visit("learn")("#show-tree").tap()
    check("too big")
    tab.visit("settings")("#reset-scores").tap()
    tab("#confirm-yes").tap()
    check("Scores reset")
    expect(tab("#notice")).to_be_hidden()
    tab("#export-backup").press("Enter")
    check("Exported as")
    tab("#backup-file").set_input_files(__file__)
    check("cannot be imported")
    tab("#notice-box .icon").press("Enter")
    expect(tab("#export-backup")).to_be_focused()

    host.as_html.add("bundles/training.json")
    tab.visit("play")("#matchup").tap()
    tab('[name="opponent"][value="evolving"]').tap()
    check("could not be downloaded", "#sheet .sheet-notice")


def test_nothing_moves_under_a_finger(new_tab):
    tab = new_tab(saved=ABOUT_TO_LOSE, **PHONE).open()
    places = [tab(part).bounding_box() for part in ("#board", "#undo")]
    tab.play("c3")
    expect(tab('#result[data-outcome="loss"]')).to_be_in_viewport(ratio=1)
    assert [tab(part).bounding_box() for part in ("#board", "#undo")] == places

    box = tab("#review").bounding_box()
    # The first round fetches the coach, so the second meets a review that opens at once.
    for _ in range(2):
        for slip in (0, 16):
            tab.page.touchscreen.tap(box["x"] + 60 + slip, box["y"] + 20 - slip)
        expect(tab("#analysis-moves [aria-current]")).to_contain_text("5. ")
        expect(tab("#analysis-back")).to_be_focused()
        tab("#return-board").dblclick()
        expect(tab("#result")).to_be_visible()
        expect(tab("#sheet")).to_be_hidden()


def test_back_answers_a_question_with_no(new_tab):
    tab = new_tab(saved=ABOUT_TO_WIN | {"scores": {"classic/medium": {"streak": 3}}})
    tab.open("?screen=learn").visit("play")("#hint").click()
    expect(tab("#confirm")).to_be_visible()
    tab.page.go_back()
    expect(tab("#confirm")).to_be_hidden()
    expect(tab.visit("play")("#streak")).to_have_text("3")


def test_a_win_is_seen_heard_and_felt_and_one_switch_stops_the_last_two(new_tab):
    lively = {"sound": True, "reduced_motion": "no-preference"}
    tab = new_tab(saved=ABOUT_TO_WIN, before_load=NOTE_WHAT_IS_FELT, **lively)
    tab.open().play("c1")
    expect(tab("#result")).to_have_attribute("data-outcome", "win")
    expect(tab("#confetti i")).to_have_count(0)
    felt = tab.page.evaluate("felt")
    assert (felt["notes"], felt["vibrations"]) == (4, 1)
    assert {"draw-x", "strike", "burst"} <= set(felt["animations"])

    tab.visit("settings").page.get_by_role("switch", name="Sound and vibration").uncheck()
    tab.visit("play")("#again").click()
    expect(tab("[data-outcome]#result")).to_have_count(0)
    tab.play("b2")
    tab.wait_for_turn()
    felt = tab.page.evaluate("felt")
    assert (felt["notes"], felt["vibrations"], felt["animations"].count("burst")) == (4, 1, 24)


def test_a_chosen_theme_holds_from_the_first_paint_and_an_export_has_the_local_date(new_tab):
    device = {"color_scheme": "light", "timezone_id": "America/Los_Angeles"}
    tab = new_tab(before_load=NOTE_THE_FIRST_THEME, **device).open("?screen=settings")

    def is_dark():
        colour = tab.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour))) < 64

    assert not is_dark()
    tab.choose("theme", "dark")
    assert is_dark() and tab.reload().page.evaluate("firstTheme") == "dark"
    tab.page.emulate_media(color_scheme="dark")
    tab.choose("theme", "light")
    assert not is_dark()
    tab.choose("theme", "device")
    assert is_dark()

    tab.page.clock.set_fixed_time(datetime(2027, 3, 2, 2, tzinfo=UTC))  # 18:00 on 1 March there
    with tab.page.expect_download() as download:
        tab("#export-backup").click()
    assert download.value.suggested_filename == "tictactoe-2027-03-01.json"
