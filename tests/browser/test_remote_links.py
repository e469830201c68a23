import re

import zxingcpp
from playwright.sync_api import expect

from engine.remote.links import Play, fragment, read_link
from engine.remote.report import Round
from tests.support.friends import Player, play_by_link
from tests.support.remote_tabs import (
    CLASSIC_X_WINS,
    ULTIMATE_O_WINS,
    link_of,
    open_sheet,
    paste,
    press,
    set_name,
    tallies,
    through_chat,
)
from tests.support.tour import CUT_OFF, PAGE_SIZE

RASTERISE = """async (svg) => {
  const size = 4 * svg.viewBox.baseVal.width;
  const pen = new OffscreenCanvas(size, size).getContext("2d");
  pen.scale(4, 4);
  pen.fill(new Path2D(svg.querySelector("path").getAttribute("d")));
  const alphas = pen.getImageData(0, 0, size, size).data.filter((_, at) => at % 4 == 3);
  return [size, Array.from(alphas, (alpha) => (alpha ? "00" : "ff")).join("")];
}"""


def test_a_game_and_its_rematch_by_link_and_then_ultimate_in_mangled_links(new_tab):
    ann = new_tab(permissions=["clipboard-read", "clipboard-write"]).open("?opponent=remote")
    phone = {"viewport": {"width": 320, "height": 640}, "color_scheme": "dark"}
    bob = new_tab(**phone).open("?opponent=friend")
    bob("#show-values").click()
    expect(bob("[data-value]")).to_have_count(9)
    expect(ann("#status")).to_have_text("Your turn")
    expect(ann("#share-link")).to_be_hidden()
    set_name(ann, "<img src=x> 🦄")
    links = []
    for index, name in enumerate(CLASSIC_X_WINS.split()):
        mover, other = (bob, ann) if index % 2 else (ann, bob)
        mover.play(name)
        links.append(link_of(mover))
        if index == 4:
            break  # the winner asks for a rematch instead
        other.page.evaluate("link => location.hash = new URL(link).hash", links[-1])
        expect(other("#status")).to_have_text("Your turn")
        expect(other.square(name)).to_have_attribute("data-last", "")
        expect(other("#remote-summary")).to_contain_text(f"Last move: {name}, theirs")
        expect(other("[data-value]")).to_have_count(0)
        assert "#" not in other.page.evaluate("location.href")
    expect(bob("#remote-summary")).to_contain_text("against <img src=x> 🦄.")
    assert bob.page.evaluate("document.documentElement.scrollWidth") == 320
    assert bob.accessibility_faults() == []
    for button in ("#hint", "#show-values", "#undo"):
        expect(bob(button)).to_have_attribute("aria-disabled", "true")
        bob(button).click(force=True)
    bob.square("a3").click(force=True)
    expect(bob("#notice")).to_contain_text("Send them the link")
    assert len(bob.marks()) == 4
    press(bob, "#go-live")
    expect(bob("#notice")).to_contain_text("WebRTC switched off")
    open_sheet(bob)
    bob("#remote-paste").evaluate("field => field.value = 'half an emoji \\ud83e'")
    bob("#remote-open").click()
    expect(bob("#remote-problem")).to_contain_text("no link or code")

    assert link_of(ann.reload()) == links[-1]
    expect(ann("#dock .primary:visible").last).to_have_text("Send your move")
    ann("#send-link").click()
    expect(ann("#notice")).to_have_text("Link copied. Paste it to your friend.")
    expect(ann("#share-box")).to_be_hidden()
    assert ann.page.evaluate("navigator.clipboard.readText()") == links[-1]
    ann("#again").click()
    bob.open(link_of(ann))
    expect(bob("#notice")).to_contain_text("wins. This is the rematch.")
    expect(bob("#remote-summary")).to_contain_text("You play X")
    paste(bob, links[-1])
    expect(bob("#notice")).to_contain_text("older than the game here")
    assert (tallies(ann), tallies(bob)) == ([1, 0, 0], [0, 0, 1])

    ann.go("?game=ultimate&opponent=remote", '[data-cell="i9"]')
    for index, name in enumerate(ULTIMATE_O_WINS.split()[:4]):
        mover, other = (bob, ann) if index % 2 else (ann, bob)
        mover.square(name).click()
        open_sheet(other)
        other("#remote-paste").fill(through_chat(link_of(mover)))
        other("#remote-paste").press("Enter")
    assert ann.marks() == bob.marks() == {"b9": "X", "e8": "O", "d6": "X", "c8": "O"}


def test_links_in_new_tabs_cost_no_game_and_wrong_ones_are_noticed(new_tab):
    ann = new_tab().open("?opponent=remote")
    ann.play("b2")
    first = link_of(ann)
    paste(ann, first)
    expect(ann("#notice")).to_contain_text("your own link")

    bob = new_tab(saved={"scores": {"classic/easy": {"streak": 7, "best": 7}}}).open("?level=easy")
    bob.play("a1")
    bob.wait_for_turn()
    own_game = bob.marks()
    bob.open(bob.page.url + "#play=" + first.split("=")[1][:-5])
    expect(bob("#notice")).to_contain_text("cut short")
    assert bob.marks() == own_game
    bob.open(first).play("a1")
    ann.open(link_of(bob)).play("c3")

    later = new_tab(beside=bob).open(link_of(ann))
    later.play("c1")
    expect(bob.square("c1")).to_have_attribute("data-mark", "O")
    forked = read_link(first).report
    forked.current = Round(forked.current.game, [4, 0, 6])
    later.open(later.page.url + fragment(Play(forked)))
    expect(later("#notice")).to_contain_text("does not continue the game")
    assert later.marks() == {"b2": "X", "a1": "O", "c3": "X", "c1": "O"}

    later("#new-game").click()
    later.play("a3")
    press(later, "#remote-list-games")
    assert later.accessibility_faults() == []
    later(".series").last.click()
    assert len(later.marks()) == 4
    expect(later("#send-link")).to_be_focused()  # the sheets have made way for the board
    later("#share-link").select_text()
    later.page.keyboard.press("ControlOrMeta+C")
    later("#your-games").click()
    expect(later(".series").last).to_have_attribute("aria-current", "true")
    expect(later(".series").last).to_contain_text("Friend's turn")
    later('[data-action="friends.rename"]').last.click()
    later.page.keyboard.type("Mum\n")
    expect(later(".series").last).to_contain_text("Mum")
    expect(later('[data-action="friends.rename"]').last).to_be_focused()
    later("#games-close").click()
    press(later, "#codes summary")
    later.choose("network", "internet")  # which asks nobody until an invite is made
    expect(later("#network-line")).to_contain_text("Asks stun.cloudflare.com:3478")
    later("#own-server").evaluate("details => details.open = true")
    for typed, problem in (("turn:localhost:99999", "must look like"), ("Localhost:80", "^$")):
        later('#remote [name="server"]').fill(typed)  # which the browser's own URL reads
        later('#remote [name="server"]').blur()
        expect(later("#server-problem")).to_have_text(re.compile(problem))

    bob.set_up(opponent="computer")
    assert bob.marks() == own_game
    expect(bob("#streak")).to_have_text("7")
    expect(bob("#share-link")).to_be_hidden()


def test_a_phone_says_whom_a_link_is_for_and_cuts_nothing_off(new_tab):
    def check(*parts):
        for part in parts:
            expect(phone(part)).to_be_in_viewport(ratio=1)
            phone(part).click(trial=True)  # nothing clips or covers it
        assert phone.page.evaluate(PAGE_SIZE) == [360, 640]
        assert phone.page.evaluate(CUT_OFF) == []

    name, moves = "Maximiliana-Josefina", ULTIMATE_O_WINS.split()
    ann = Player(1, query="game=ultimate&opponent=remote").press("friends.set", "name", name)
    bob = Player(2)
    play_by_link(ann, bob, " ".join(moves[:-1]))
    phone = new_tab(viewport={"width": 360, "height": 640}).open(bob.place(moves[-1]).link())
    expect(phone("#misaddressed")).to_contain_text("playing this game with someone else")
    expect(phone("#misaddressed-other")).to_be_focused()
    assert phone.accessibility_faults() == []
    phone.page.keyboard.press("Enter")
    expect(phone("#misaddressed")).to_be_hidden()
    phone.page.evaluate("link => location.hash = link", ann.link())
    phone("#misaddressed-mine").click()
    phone.play(moves[-1])
    expect(phone("#share-label")).to_have_text(f"Link for {name}")
    check("#share-label", "#send-link", "#result")
    phone("#new-game").click()
    check("#same-friend", "#your-games")
    phone.play("b2")
    check("#share-label")
    phone("#new-game").click()
    expect(phone("#or-by-link")).to_contain_text("kept under Your games")
    check("#or-by-link", "#same-friend", "#your-games")


def test_links_the_share_sheet_and_qr_codes_work_offline(new_tab, host):
    share_sheet = "navigator.share = async ({ url }) => { window.shared = url; }"
    tab = new_tab(offline=True, before_load=share_sheet)
    tab.page.clock.install()
    tab.open().wait_until_offline_ready()
    host.stop()
    tab.open("?game=5x5&misere=1&opponent=remote").play("c3")
    link = link_of(tab)
    tab("#share").click()
    tab("#send-link").click()
    assert tab.page.evaluate("shared") == link
    for refusal, notice in (("AbortError", "^$"), ("NotAllowedError", "Link (copied|selected)")):
        refuse = (
            f"() => {{ navigator.share = () => Promise.reject(new DOMException('', '{refusal}')) }}"
        )
        tab.page.evaluate(refuse)
        tab("#send-link").click()
        expect(tab("#notice")).to_have_text(re.compile(notice))

    with tab.page.expect_worker() as started:
        tab("#link-qr").click()
    expect(tab("#qr-picture")).to_be_visible()
    size, pixels = tab("#qr-picture svg").evaluate(RASTERISE)
    picture = memoryview(bytes.fromhex(pixels)).cast("B", (size, size))
    assert zxingcpp.read_barcode(picture).text == link
    assert tab.accessibility_faults() == []
    tab.page.keyboard.press("Escape")
    expect(tab("#link-qr")).to_be_focused()
    with started.value.expect_event("close"):
        tab.page.clock.fast_forward(61_000)
