"""Fit, contrast and the user's display preferences."""

import pytest

SCREENS = [(320, 480), (320, 568), (360, 740), (568, 320), (640, 360), (768, 1024), (1280, 600)]
STYLE = "(element, [part, name]) => getComputedStyle(element, part)[name]"


def test_the_board_and_new_game_fit_every_screen(tab):
    tab.open("?opponent=friend&level=55")
    for game in ("classic", "5x5", "ultimate"):
        tab.choose("game", game)
        for width, height in SCREENS:
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.evaluate("scrollTo(0, 0)")
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
            for part in ("#board", "#new-game", "#status"):
                box = tab(part).bounding_box()
                assert box["y"] + box["height"] <= height, (game, width, height, part)
            assert tab.square("a1").bounding_box()["width"] >= 24


@pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 1280)])
def test_axe_finds_nothing(new_tab, scheme, width):
    tab = new_tab(color_scheme=scheme, viewport={"width": width, "height": 800}).open("?level=55")
    for drawer in ("pieces", "backup", "guide"):
        tab(f"#{drawer} > summary").click()
    tab("#export-backup").wait_for()
    assert tab.accessibility_faults() == []
    tab.choose("opponent", "friend")
    tab.play("a1 a2 b1 b2 c1")
    assert tab.accessibility_faults() == []
    tab.choose("game", "ultimate")
    tab.play("d5 b5 f5 h5 e5")
    assert tab.accessibility_faults() == []
    tab("#reset-scores").click()
    assert tab.accessibility_faults() == []


def test_reduced_motion_and_forced_colours(new_tab):
    tab = new_tab(forced_colors="active", reduced_motion="reduce").open("?opponent=friend")
    tab.play("a1 a2 b1 b2 c1")
    assert tab.page.evaluate("document.getAnimations().length") == 0
    mark, tile, underline = (
        tab.square("a1").evaluate(STYLE, [part, "backgroundColor"])
        for part in ("::before", None, "::after")
    )
    assert tile not in (mark, underline, tab("#stage").evaluate(STYLE, [None, "backgroundColor"]))
    assert tab.square("a1").evaluate(STYLE, [None, "boxShadow"]) != "none"
