"""Fit, contrast and the user's display preferences."""

import pytest
from playwright.sync_api import expect

from engine.features.ladder.characters import CHARACTERS
from tests.support.remote_tabs import ULTIMATE_O_WINS
from tests.support.tour import CUT_OFF, LADDER_STOPS, PAGE_SIZE, cramped_at_double_size, tour

SIZES = [(320, 480), (320, 568), (360, 740), (568, 320), (640, 360), (768, 1024), (1280, 600)]
WITHOUT_SCROLLING = [(360, 640), (360, 800), (390, 844), (640, 360), (844, 390), (1280, 800)]
STYLE = "(element, [part, name]) => getComputedStyle(element, part)[name]"
# Whatever draws a sign in the middle small board, or lies above its big mark.
OVER_THE_BIG_MARK = """() => {
  const mark = getComputedStyle(document.querySelector("[data-has-last]"), "::before");
  const squares = [..."def"].flatMap((column) =>
    [4, 5, 6].map((row) => document.querySelector(`[data-cell=${column}${row}]`)));
  return [...squares, document.querySelector("#lines")]
    .filter((part) => !(+getComputedStyle(part).zIndex < +mark.zIndex) ||
      ["::before", "::after"].some((sign) => getComputedStyle(part, sign).content != "none"))
    .map((part) => part.dataset.cell ?? part.id);
}"""


def resize(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.page.evaluate("scrollTo(0, 0)")


def from_the_present(tab, sizes):
    """All of them, starting with the one that the page already has, which saves a layout."""
    return sorted(sizes, key=lambda size: size != tuple(tab.page.viewport_size.values()))


def test_the_board_and_new_game_fit_every_screen(tab):
    tab.open("?opponent=friend&level=55")
    for game in ("classic", "5x5", "ultimate"):
        tab.set_up(game=game)
        for width, height in from_the_present(tab, SIZES):
            resize(tab, width, height)
            assert tab.page.evaluate(PAGE_SIZE)[0] <= width
            assert tab.covered("#board", "#new-game", "#status") == [], (game, width, height)
            assert tab.square("a1").bounding_box()["width"] >= 24


def test_play_needs_no_scrolling_against_any_opponent_to_the_end_of_the_game(new_tab):
    ultimate = ULTIMATE_O_WINS.split()
    games = {"ultimate/friend": {"moves": ",".join(ultimate[:-1]), "side": "X"}}
    players = {"first": "W" * 20, "second": "Maximiliana-Josefina", "goal": 3, "lost": 2}
    saved = {"games": games, "players": players, "training": {"generations_per_game": 0}}
    tab = new_tab(saved=saved).open()

    def check(*parts):
        for size in from_the_present(tab, WITHOUT_SCROLLING):
            resize(tab, *size)
            assert tuple(tab.page.evaluate(PAGE_SIZE)) == size, tab.page.url
            always = ("#matchup", "#scoreboard", "#status", "#board", "#actions")
            assert tab.covered(*always, *parts) == [], (tab.page.url, size)

    def on_a_phone(*parts):
        """Ultimate's board, with those parts on show."""
        resize(tab, 360, 640)
        for part in parts:
            tab(part).wait_for()
        assert tab.page.evaluate(PAGE_SIZE) == [360, 640]
        assert tab.covered("#board", "#actions", *parts) == []
        square = tab.square("i9").bounding_box()
        assert min(square["width"], square["height"]) >= 34
        return square

    tab.set_up(game="ultimate")
    place = on_a_phone("#lesson-offer")
    for game in ("classic", "classic-misere", "vanishing", "4x4", "5x5", "ultimate"):
        tab.set_up(game=game, opponent="computer")
        check()
        tab.set_up(opponent="remote").play("b2")
        check("#share-label", "#send-link")
    assert on_a_phone("#send-link") == place
    tab.set_up(opponent="friend").play("a1")
    assert on_a_phone("#notice-box") == place
    tab.play(ultimate[-1])
    tab("#to-puzzle").wait_for()
    assert on_a_phone("#result") == place
    expect(tab("#moves")).to_be_hidden()
    check("#result")
    resize(tab, 1366, 657)
    assert tab.covered("#actions", "#who-plays", "#to-puzzle", "#moves li:last-child") == []
    tab.play("a1")
    assert on_a_phone("#result", "#notice-box") == place
    tab.set_up(opponent="evolving")
    check("#generation", "#losing-lines", "#train")
    tab.play_out()
    tab("#to-puzzle").wait_for()
    check("#generation", "#losing-lines", "#train", "#result")
    boxes = [each.bounding_box() for each in tab("#evolving dl > div").all()]
    assert boxes[0]["x"] + boxes[0]["width"] + 8 <= boxes[1]["x"]


def test_no_hint_on_the_ladder_or_wrong_move_in_a_puzzle_crowds_a_phone(new_tab, host):
    host.hold_back_python()
    saved = {"ladder": {character.kind: {"misses": 3} for character in CHARACTERS}}
    tab = new_tab(saved=saved, viewport={"width": 360, "height": 640}).open("?screen=challenges")
    for character in CHARACTERS:
        tab(f'#rungs [value="{character.kind}"]').press("Enter")
        expect(tab("#rival-words")).to_contain_text(character.hint)
        assert tab.page.evaluate(PAGE_SIZE) == [360, 640], character.kind
        assert tab("#rival use").first.bounding_box()["width"] > 30
        least = 20 if character.game.size == 15 else 34  # fifteen of those fill the width
        assert tab.square("a1").bounding_box()["width"] >= least, character.kind
        tab("#return-board").press("Enter")

    tab('#rungs [value="owl"]').press("Enter")
    board = tab("#board").bounding_box()
    tab.play("a1 b1")
    expect(tab("#rival-words")).to_contain_text(CHARACTERS[3].cheer)
    assert tab("#board").bounding_box() == board
    tab.play("a2")
    tab("#result").wait_for()
    assert tab("#board").bounding_box() == pytest.approx(board, abs=1)

    tab("#return-board").press("Enter")
    tab('#puzzle-packs [value="fork"]').press("Enter")
    tab("#puzzle-task").wait_for()
    board = tab("#board").bounding_box()
    for button, words in (("#show-values", "#values-key"), ("#hint", "#notice")):
        tab(button).click()
        tab(words).wait_for()
        assert tab("#board").bounding_box() == board
    tab("#notice-box .icon").click()
    tab("#show-values").click()
    expect(tab("#puzzle-task")).to_be_visible()

    tab("#return-board").press("Enter")
    tab('#puzzle-packs [value="ultimate"]').press("Enter")
    square = tab.square("i9").bounding_box()
    assert square["width"] >= 34
    tab.play("d1")
    tab("#take-back").wait_for()
    assert tab.square("i9").bounding_box() == pytest.approx(square, abs=1)


def test_axe_finds_nothing_and_large_text_is_never_cut_off(tab, host):
    host.hold_back_python()
    devtools, faults = tab.page.context.new_cdp_session(tab.page), []
    for stop in tour(tab):
        for scheme, width in (("dark", 1280), ("light", 320)):
            tab.page.emulate_media(color_scheme=scheme)
            resize(tab, width, 800)
            faults += [(stop, scheme, each) for each in tab.accessibility_faults()]
        resize(tab, 360, 640)
        for pixels in (24, 32, 16):
            devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
            expect(tab("html")).to_have_css("font-size", f"{pixels}px")
            faults += [(stop, pixels, each) for each in tab.page.evaluate(CUT_OFF)]
        if stop in LADDER_STOPS:
            faults += [(stop, each) for each in cramped_at_double_size(tab)]
    assert faults == []


def test_only_a_winners_line_is_green_coordinates_line_up_and_a_won_board_is_clean(tab):
    def line(query):
        tab.go(query + "#moves=", '#board[data-result=""]')
        tab.go(query + "#moves=a1,a2,b1,b2,c1", '#board:not([data-result=""])')
        return tab("#lines line").evaluate(STYLE, [None, "stroke"])

    tab.open()
    losers = {line(query) for query in ("?side=O", "?misere=1&side=O", "?misere=1&side=X")}
    assert len(losers) == 1 and line("?side=X") not in losers

    tab.page.emulate_media(color_scheme="dark")
    tab.go("?game=ultimate&opponent=friend#moves=d5,b5,f5,h5,e5", '[data-cell="i9"]')
    square, letter, number = (
        part.bounding_box()
        for part in (tab.square("g4"), tab("#columns i").nth(6), tab("#rows i").nth(3))
    )
    assert (tab("#columns").text_content(), tab("#rows").text_content()) == (
        "abcdefghi",
        "123456789",
    )
    assert square["x"] < letter["x"] < square["x"] + square["width"]
    assert square["y"] < number["y"] < square["y"] + square["height"]

    # X has just won the middle board at e5, and the coach has marks for its squares.
    for name, note in (("d4", "hint"), ("e5", "weak"), ("f6", "value")):
        script = "(square, note) => Object.assign(square.dataset, { [note]: '', note: '★' })"
        tab.square(name).evaluate(script, note)
    tab.square("e4").focus()
    assert tab.page.evaluate(OVER_THE_BIG_MARK) == []
    patches = [tab.square(n).evaluate(STYLE, [None, "backgroundColor"]) for n in ("e5", "d5", "f6")]
    assert patches[0] != patches[1] == patches[2]
    assert tab.square("d4").evaluate(STYLE, [None, "outlineStyle"]) == "dashed"


def test_reduced_motion_and_forced_colours(new_tab):
    tab = new_tab(forced_colors="active", reduced_motion="reduce").open("?opponent=friend")
    tab.play("a1 a2 b1 b2 c1")
    assert tab.page.evaluate("document.getAnimations().length") == 0
    mark, tile = (
        tab.square("a1").evaluate(STYLE, [p, "backgroundColor"]) for p in ("::before", None)
    )
    strike = tab("#lines line").evaluate(STYLE, [None, "stroke"])
    assert tile not in (mark, strike, tab("#stage").evaluate(STYLE, [None, "backgroundColor"]))
    assert tab.square("a1").evaluate(STYLE, [None, "boxShadow"]) != "none"
