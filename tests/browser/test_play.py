"""Whole games by mouse, touch and keys, and the faults that similar apps have shipped."""

import re

from playwright.sync_api import expect

FRIEND = "?opponent=friend"
DRAWN = "b2 a1 c1 a3 a2 c2 b1 b3 c3"
# Acts within one task, so the computer's pause cannot end in between however slow the machine is.
CLICK_ALL = "all => all.forEach(selector => document.querySelector(selector).click())"


def tally(tab, kind="visit"):
    return [int(text) for text in tab(f".tally .{kind}").all_text_contents()]


def focused_square(tab):
    return tab.page.evaluate("document.activeElement.dataset.cell")


def press(tab, keys):
    for key in keys.split():
        tab.page.keyboard.press(key)


def test_friends_by_mouse_with_two_lines_and_a_tally(new_tab):
    tab = new_tab(reduced_motion="no-preference").open(FRIEND)
    preview = "square => getComputedStyle(square, '::before').opacity"
    tab.square("a1").hover()
    assert 0 < float(tab.square("a1").evaluate(preview)) < 0.5
    tab.play("b1 b2 c1 c2 a2 b3 a3 c3 a1")
    assert tab.result() == "X"
    expect(tab("#status")).to_have_text("X wins!")
    expect(tab("[data-winning]")).to_have_count(5)
    expect(tab("#lines line")).to_have_count(2)
    expect(tab("[data-last]")).to_have_attribute("data-cell", "a1")
    tab("#new-game").click()
    tab.play(DRAWN)
    assert tally(tab) == [1, 1, 0]
    tab.reload()
    assert (tally(tab), tally(tab, "all-time")) == ([0, 0, 0], [1, 1, 0])

    tab.visit("settings")("#reset-scores").click()
    tab("#confirm-no").click()
    assert tally(tab, "all-time") == [1, 1, 0]
    tab("#reset-scores").click()
    tab("#confirm-yes").click()
    assert tally(tab.reload(), "all-time") == [0, 0, 0]


def test_touch_against_unbeatable_on_either_side(new_tab):
    tab = new_tab(has_touch=True, is_mobile=True, viewport={"width": 320, "height": 568})
    tab.open("?screen=challenges&rung=chick")
    expect(tab("#rival-words")).to_be_visible()
    assert tab("#board :focus-visible").count() == 0  # it would look like a hint
    tab.visit("play")
    for side in "XO":
        tab.go(f"?level=best&side={side}", "#board")
        if tab.result():
            tab("#new-game").tap()
        tab.wait_for_turn()
        while not tab.result():
            tab.square(tab.legal()[0]).tap()
            tab.wait_for_turn()
        assert tab.result() != side and tab.page.url.endswith(side)


def test_keys_labels_and_speech_and_keys_that_are_not_ours(tab):
    tab.open(FRIEND)
    tab("#matchup").focus()
    press(tab, "Tab Enter")
    expect(tab("#best-streak")).to_be_hidden()  # two players have none
    expect(tab("#tally-won")).to_be_visible()
    press(tab, "Escape")
    expect(tab("#scoreboard")).to_be_focused()
    press(tab, "Tab")
    assert focused_square(tab) == "a1"
    press(tab, "ArrowUp ArrowLeft ArrowRight ArrowRight ArrowRight Enter")
    expect(tab.square("c1")).to_have_attribute("aria-label", "Row 1, column 3, X")
    press(tab, "Tab")
    expect(tab("#new-game")).to_be_focused()
    press(tab, "Shift+Tab ArrowDown Space r")
    assert tab.spoken()[-2:] == [
        "O played row 2, column 3. X to play.",
        "Row 1: empty, empty, X. Row 2: empty, empty, O. Row 3: empty, empty, empty. X to play.",
    ]
    press(tab, "3 3")
    assert tab.spoken()[-2:] == ["That square is taken."] * 2
    expect(tab("#board")).to_have_attribute("data-turn", "X")
    press(tab, "1 5 2")
    assert (tab.result(), focused_square(tab)) == ("X", "b1")
    assert tab.spoken()[-1].endswith("X wins!")
    press(tab, "Tab Enter")
    assert (tab.marks(), focused_square(tab)) == ({}, "a1")

    for key, code in (("ě", "Digit2"), ("к", "KeyR")):  # Czech and Russian
        tab.square("a1").dispatch_event("keydown", {"key": key, "code": code})
    assert tab.spoken()[-1].startswith("Row 1: empty, X, empty.")

    tab("#new-game").click()
    tab.square("a1").focus()
    for key in ("Enter", "Enter", "ArrowRight", "Enter"):  # Enter is held throughout
        tab.page.keyboard.down(key)
    tab.page.keyboard.up("Enter")
    press(tab, "Control+5 Alt+ArrowDown Meta+5")
    assert (tab.marks(), focused_square(tab)) == ({"a1": "X"}, "b1")
    tab("#share").click()
    tab("#share-link").press("5")
    tab("#matchup").click()
    tab("#first-name").press("5")
    expect(tab("#first-name")).to_have_value("5")
    assert tab.marks() == {"a1": "X"}


def test_the_pause_locks_the_board_an_old_reply_never_lands_and_replies_vary(new_tab):
    tab = new_tab(reduced_motion="no-preference").open("?level=best")
    tab.page.evaluate(CLICK_ALL, ["[data-cell=a1]", "[data-cell=c3]"])
    tab.wait_for_turn()
    assert tab.marks() == {"a1": "X", "b2": "O"}
    for interruption in (["#new-game"], ["#matchup", "[name=game][value='4x4']"]):
        tab.page.evaluate(CLICK_ALL, ["#new-game", "[data-cell=a1]", *interruption])
        tab.page.wait_for_timeout(700)  # room for a reply that must not come
        assert tab.marks() == {}

    tab.choose("game", "classic")
    tab("#sheet-done").click()
    tab.page.emulate_media(reduced_motion="reduce")
    replies = set()
    for _ in range(30):
        tab("#new-game").click()
        tab.play("b2")
        tab.wait_for_turn()
        replies |= set(tab.marks()) - {"b2"}
        if len(replies) > 1:
            break
    assert len(replies) > 1 and replies <= {"a1", "c1", "a3", "c3"}


def test_settings_and_the_address(tab):
    tab.open("?LEVEL=55&side=o&game=nonsense")
    assert tab.page.url.endswith("/?game=classic&opponent=computer&level=55&side=O")
    tab("#matchup").click()
    expect(tab("#level-line")).to_contain_text("55%")
    tab("#share-of-perfect").fill("15")
    expect(tab.page).to_have_url(re.compile("level=15&"))
    tab.choose("opponent", "friend")
    expect(tab("#level-choice:visible, #side-choice:visible")).to_have_count(0)
    tab.choose("opponent", "computer")
    for kept in ('[name="level"][value="custom"]', '[name="side"][value="O"]'):
        expect(tab(kept)).to_be_checked()
    tab.choose("opponent", "friend")
    tab.choose("game", "5x5")
    tab.choose("line", "5")
    tab("[name=misere]").check()
    expect(tab("#rule")).to_contain_text("Make five in a row and you lose.")
    assert tab.open().page.url.endswith("?game=5x5&line=5&misere=1&opponent=friend&level=15&side=O")


def test_emoji_pieces(tab):
    tab.open(FRIEND)
    tab.visit("settings").page.get_by_label("Unicorn and rainbow").click()
    tab("#piece-o").focus()
    tab.page.keyboard.insert_text("🐱")
    expect(tab("#piece-o")).to_have_value("🐱")
    for text, cause in (("🦄", "cannot be the same"), ("<img src=x>", "one emoji")):
        tab("#piece-o").fill(text)
        tab("#piece-o").press("Enter")
        expect(tab("#pieces-problem")).to_contain_text(cause)
    tab("#piece-o").fill("👩‍🚀")
    tab("#piece-o").press("Enter")
    tab.reload().visit("play").play("a1 b1")
    expect(tab.square("a1")).to_have_attribute("aria-label", "Row 1, column 1, 🦄")
    shown = tab.square("b1").evaluate("square => getComputedStyle(square, '::before').content")
    assert (shown, tab.marks()) == ('"👩‍🚀"', {"a1": "X", "b1": "O"})


def test_two_tabs_share_one_game_and_back_costs_nothing(new_tab):
    saved = {
        "scores": {"classic/medium": {"streak": 4, "best": 4}},
        "games": {"classic/medium": {"moves": "a1,a2,b1,b2", "side": "X"}},
    }
    first = new_tab(saved=saved).open("?side=O").open("?side=X")
    first.page.go_back()
    second = new_tab(beside=first.ready()).open()
    second.page.evaluate("location.hash = 'moves=c3'")
    expect(second("#heading")).to_have_text("Shared game")
    second.page.go_back()
    expect(second("#return-board")).to_be_hidden()

    first.play("c1")
    expect(second("#status")).to_have_text("You win!")
    second("#new-game").click()
    expect(second("#notice")).to_have_text("")
    assert (tally(second, "all-time"), second("#streak").inner_text()) == ([1, 0, 0], "5")
