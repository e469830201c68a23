import time

import pytest
from playwright.sync_api import expect

from engine.rules import game_from_key, parse_moves, replay
from engine.rules.notation import COLUMNS


def test_expert_replies_before_its_worker_has_come_and_a_search_can_be_cancelled(tab, host):
    host.stalled.add("pyodide.asm.wasm.*.2.bin")
    tab.open("?game=ultimate&level=best")
    seen = tab.page.evaluate(
        """() => {
          document.querySelector("[data-cell=e5]").click();
          return [document.querySelector("[data-cell=e5]").dataset.mark, board.dataset.locked];
        }"""
    )
    assert seen == ["X", ""]
    expect(tab("#search-starting")).to_be_visible()
    tab.wait_for_turn()
    host.resume()
    expect(tab("#search-starting")).to_be_hidden()
    tab.play(tab.legal()[0])
    tab.wait_for_turn()
    tab.play(tab.legal()[0])
    tab.set_up(game="4x4")
    tab.play("a1")
    tab.wait_for_turn()
    assert sorted(tab.marks().values()) == ["O", "X"]


def test_vanishing_shows_what_will_leave_and_ultimate_lights_previews_and_closes_boards(tab):
    def boards(attribute):
        script = "(all, name) => all.flatMap((board, n) => board.matches(name) ? [n] : [])"
        return tab("#small-boards > div").evaluate_all(script, attribute)

    def opacity(name):
        return tab.square(name).evaluate("it => Number(getComputedStyle(it, '::before').opacity)")

    tab.open("?game=vanishing&opponent=friend").play("a1 b1 c1 a2 b2 c2 c3")
    assert tab.marks().keys() == {"b1", "c1", "a2", "b2", "c2", "c3"}
    expect(tab.square("b1")).to_have_attribute("data-lifetime", "1")
    expect(tab.square("b1")).to_have_attribute("aria-label", "Row 1, column 2, O fading")
    assert opacity("b1") < opacity("a2") == 1

    tab.go("?game=ultimate&opponent=friend", '[data-cell="i9"]')
    tab.square("c1").hover()
    assert (len(boards("[data-playable]")), boards("[data-target]")) == (9, [2])
    for key in "54":
        tab.page.keyboard.press(key)
    assert (tab.marks(), boards("[data-playable]")) == ({"d5": "X"}, [3])
    tab.square("a1").click()
    expect(tab("#notice")).to_have_text("This move must be in the middle left board.")
    tab.page.keyboard.press("5")
    tab.play("f5 h5 e5")
    tab.square("d4").click()
    expect(tab("#notice")).to_have_text("The centre board is closed.")
    expect(tab("#board")).to_have_attribute("data-turn", "O")
    assert (boards('[data-mark="X"]'), len(tab.legal())) == ([4], 70)

    game = game_from_key("ultimate")
    position = replay(game, parse_moves(game, tab.saved()["games"]["ultimate/friend"]["moves"]))
    assert len(tab.reload().legal()) == len(game.legal_moves(position))


def test_on_a_large_board_a_finger_aims_first_and_a_mouse_a_pen_and_keys_place_at_once(
    new_tab, host
):
    tab = new_tab(has_touch=True, viewport={"width": 360, "height": 640})
    tab.open("?game=gomoku&opponent=friend")("#typing").wait_for(state="attached")
    page, devtools = tab.page, tab.page.context.new_cdp_session(tab.page)

    def centre(name):
        box = tab.square(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(*steps, pause=400):
        """Each step has the squares under the fingers. The times are given, not measured."""
        page.wait_for_timeout(pause)
        times[0] = time.time() if pause else times[0]
        for n, step in enumerate([*steps, ""]):
            kind = "touchStart" if n == 0 else "touchMove" if step else "touchEnd"
            points = [centre(name) | {"id": k} for k, name in enumerate(step.split())]
            times[0] += 0.02
            event = {"type": kind, "touchPoints": points, "timestamp": times[0]}
            devtools.send("Input.dispatchTouchEvent", event)

    times, stage = [0], tab("#stage").bounding_box()
    assert (stage["x"], stage["width"]) == (0, 360)
    touch("h8")
    touch("h8", pause=0)
    expect(tab("#confirm-aim")).to_have_text("Place at h8")
    aimed = tab("#aimed-square").bounding_box()
    assert aimed == pytest.approx(tab.square("h8").bounding_box(), abs=1)
    assert (tab("#stage").bounding_box(), tab.accessibility_faults()) == (stage, [])
    touch("h8 c3", "h8 d4")
    touch("h8", "i9", "j10")
    expect(tab("#confirm-aim")).to_have_text("Place at j10")
    assert tab.marks() == {}
    touch("j10")
    expect(tab.square("j10")).to_have_attribute("data-mark", "X")
    touch("o15")
    page.wait_for_timeout(400)
    tab("#confirm-aim").tap()
    expect(tab.square("o15")).to_have_attribute("data-mark", "O")

    tab.square("a1").click()
    for kind in ("mousePressed", "mouseReleased"):
        pen = {"type": kind, "button": "left", "clickCount": 1, "pointerType": "pen"}
        devtools.send("Input.dispatchMouseEvent", pen | centre("e5"))
    touch("b2")
    tab.square("c2").evaluate("square => square.click()")  # as a screen reader does
    page.keyboard.type("a10\n")
    expect(tab.square("a10")).to_be_focused()
    for key, code in (("р", "KeyH"), ("&", "Digit1"), ("é", "Digit2")):  # Russian, then French
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    page.keyboard.press("Enter")
    assert tab.marks().keys() == {"j10", "o15", "a1", "e5", "c2", "a10", "h12"}
    page.keyboard.press("Tab")
    expect(tab("#typed-square")).to_be_focused()
    page.keyboard.press("p")
    expect(tab.square("h12")).to_be_focused()

    tab.go("?game=gomoku#moves=a1,a2,b1,b2,c1,c2,d1,d2,e1", "#result")
    tab("#share").click()
    expect(tab("#share-link")).to_be_focused()
    assert tab.covered("#result", "#share-box", "#close-share") == []

    # Sixty moves, which fill four rows with no line, are more than the list takes in one task.
    squares = [(column, row) for row in range(4) for column in range(15)]
    squares.sort(key=lambda square: (square[0] + 2 * square[1]) % 4 // 2)
    names = [f"{COLUMNS[column]}{row + 1}" for column, row in squares]
    moves = ",".join(name for pair in zip(names[:30], names[30:]) for name in pair)
    host.hold_back_python()
    tab.go("?screen=learn&view=review&game=gomoku#moves=" + moves, "#graph")
    expect(tab("#analysis-moves li")).to_have_count(60)
    assert tab("#stage").bounding_box()["width"] == pytest.approx(360, abs=0.1)
