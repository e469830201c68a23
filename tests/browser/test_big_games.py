from playwright.sync_api import expect

from engine.rules import game_from_key, parse_moves, replay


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
