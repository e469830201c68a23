"""Steps that the browser tests of remote games share."""

import textwrap

from playwright.sync_api import expect

CLASSIC_X_WINS = "a1 b1 b2 c1 c3"
ULTIMATE_O_WINS = (
    "b9 e8 d6 c8 i6 i8 g4 b1 e3 f9 g9 c7 i3 g8 c5 h6 d9 c9 h9 d8 "
    "b4 d3 c4 g2 b6 d7 c2 g6 f6 i9 h7 d2 c6 h8 "
)


def through_chat(text):
    """As a chat app might pass it on: wrapped, quoted, and among other words."""
    return "Sam wrote:\n> “" + " \n> ".join(textwrap.wrap(text, 37)) + "” see you!"


def open_sheet(tab):
    if not tab("#remote").is_visible():
        tab("#remote-menu").click()


def close_sheet(tab):
    tab("#remote-close").click()


def press(tab, button):
    """One of the sheet's."""
    open_sheet(tab)
    tab(button).click()


def paste(tab, text):
    open_sheet(tab)
    tab("#remote-paste").fill(text.replace("\n", " "))
    tab("#remote-open").click()


def link_of(tab):
    expect(tab("#share-link")).to_be_visible()
    return tab("#share-link").input_value()


def set_name(tab, name):
    open_sheet(tab)
    tab('#remote [name="name"]').fill(name)
    tab('#remote [name="name"]').blur()
    close_sheet(tab)


def play_live(first, second, moves):
    for index, name in enumerate(moves):
        mover, other = (second, first) if index % 2 else (first, second)
        mover.play(name)
        expect(other.square(name)).to_have_attribute("data-last", "")


def tallies(tab):
    return [int(count) for count in tab(".tally .all-time").all_text_contents()]


def open_codes(tab):
    open_sheet(tab)
    tab("#codes").evaluate("details => details.open = true")


def code_from(tab, button):
    open_codes(tab)
    is_resumed = button == "#live-invite" and tab("#live-resume").is_visible()
    tab("#live-resume" if is_resumed else button).click()
    expect(tab("#live-code")).to_be_visible()
    return tab("#live-code").input_value()


def expect_connected(*tabs):
    for tab in tabs:
        expect(tab("#live-status")).to_have_text("Connected.")
        expect(tab("#remote")).to_be_hidden()
