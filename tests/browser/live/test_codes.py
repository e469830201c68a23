"""Live games that are set up by codes."""

import json

import pytest
from playwright.sync_api import expect

from engine.remote.links import read_link
from tests.support.island import ADDRESS, TURN_PASSWORD, TURN_USER
from tests.support.remote_tabs import (
    CLASSIC_X_WINS,
    ULTIMATE_O_WINS,
    code_from,
    expect_connected,
    link_of,
    open_codes,
    paste,
    play_live,
    press,
    set_name,
    tallies,
    through_chat,
)

COTURN = f"{ADDRESS}:3478"
# Records each connection, lets a test lose messages or forbid direct routes, and makes sure that
# no server but the island's is ever named to the browser.
WATCH = """
window.wire = { servers: [], sent: [], losing: false, relayOnly: false };
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(settings) {
    if (settings.iceServers.some(({ urls }) => !urls.includes(":ADDRESS:"))) throw new Error();
    super({ ...settings, iceTransportPolicy: wire.relayOnly ? "relay" : "all" });
    wire.servers = settings.iceServers;
    wire.connection = this;
  }
  createDataChannel(...values) {
    const channel = super.createDataChannel(...values);
    wire.send = channel.send.bind(channel);
    channel.send = (text) => wire.losing || (wire.sent.push(text), wire.send(text));
    return channel;
  }
};
""".replace("ADDRESS", ADDRESS)


@pytest.fixture
def pair(new_tab):
    return new_tab(before_load=WATCH), new_tab(before_load=WATCH)


def connect(inviter, guest):
    invite = code_from(inviter, "#live-invite")
    if guest.page.url == "about:blank":
        guest.open(invite)
        expect(guest("#remote")).to_be_visible()
    else:
        paste(guest, through_chat(invite))
    reply = code_from(guest, "#live-join")
    paste(inviter, through_chat(reply))
    expect_connected(inviter, guest)
    return reply


def use_server(tab, server, username="", password=""):
    open_codes(tab)
    tab.choose("network", "internet")
    tab("#own-server").evaluate("details => details.open = true")
    for name, value in (("server", server), ("username", username), ("password", password)):
        tab(f'#remote [name="{name}"]').fill(value)
        tab(f'#remote [name="{name}"]').blur()
    expect(tab("#network-line")).to_contain_text(ADDRESS)


def test_the_island_has_no_link_but_its_own(island):
    links = json.loads(island.run("ip", "-json", "link", "show", "up").stdout)
    assert {link["ifname"]: link.get("link") for link in links} == {
        "lo": None,
        "near": "far",
        "far": "near",
    }


@pytest.mark.whole_browser
def test_classic_with_a_drop_a_resume_a_rematch_and_a_resignation(pair):
    ann, bob = pair
    ann.open("?opponent=remote")
    set_name(ann, "<b>Ann</b> 🦄")
    reply = connect(ann, bob)
    assert len(reply) < 200
    assert ann.page.evaluate("wire.servers") == bob.page.evaluate("wire.servers") == []
    expect(bob("#remote-summary")).to_contain_text("against <b>Ann</b> 🦄.")
    moves = CLASSIC_X_WINS.split()
    play_live(ann, bob, moves[:3])
    expect(ann("#share-link")).to_be_hidden()

    bob.page.evaluate("wire.losing = true")
    bob.play(moves[3])
    bob.reload()
    expect(ann("#notice")).to_contain_text("invite again, or carry on by link")
    assert len(ann.marks()) == 3
    connect(ann, bob)
    expect(ann.square(moves[3])).to_have_attribute("data-mark", "O")
    play_live(ann, bob, moves[4:])
    assert ann.result() == bob.result() == "X"

    ann("#again").click()
    expect(bob("#remote-asks")).to_contain_text("wants a rematch")
    assert bob.result() == "X"
    assert bob.accessibility_faults() == []
    bob("#remote-agree").click()
    play_live(bob, ann, ["b2"])
    assert ann.marks() == {"b2": "X"}
    press(bob, "#resign")
    bob("#confirm-yes").click()
    expect(ann("#status")).to_have_text("Your friend resigned: you win!")
    expect(ann("#remote-tally")).to_have_text("Between you: 2 won, 0 drawn, 0 lost.")
    assert (tallies(ann), tallies(bob)) == ([2, 0, 0], [0, 0, 2])

    bob.set_up(game="4x4")
    expect(ann("#remote-asks")).to_contain_text("wants to play 4×4")
    ann("#remote-agree").click()
    play_live(bob, ann, ["d4", "a1"])
    bob.set_up(opponent="computer")
    expect(ann("#live-status")).to_contain_text("The connection has ended")


def test_ultimate_through_silence_then_by_link_then_live_again(pair):
    ann, bob = pair
    ann.open("?game=ultimate&opponent=remote")
    connect(ann, bob)
    moves = ULTIMATE_O_WINS.split()
    play_live(ann, bob, moves[:2])

    for tab in pair:
        tab.page.evaluate("wire.losing = true")
    ann.play(moves[2])
    for tab in pair:
        expect(tab("#live-status")).to_contain_text("Connection lost")
    paste(bob, link_of(ann))
    bob.play(moves[3])
    for tab in pair:
        tab.page.evaluate("wire.losing = false")
    expect_connected(ann, bob)
    expect(ann.square(moves[3])).to_have_attribute("data-mark", "O")

    press(ann, "#live-leave")
    ann("#confirm-yes").click()
    expect(bob("#live-status")).to_contain_text("The connection has ended")
    connect(bob, ann)
    play_live(ann, bob, moves[4:6])
    assert ann.marks() == bob.marks() == dict(zip(moves, "XOXOXO"))


def test_bad_messages_are_refused_and_the_game_is_kept(pair):
    ann, bob = pair
    ann.open("?opponent=remote")
    connect(ann, bob)
    play_live(ann, bob, ["b2"])
    sound = json.loads(bob.page.evaluate("wire.sent[0]"))

    def with_moves(moves):
        current = {"moves": moves, "resigned": ""}
        report = sound["report"] | {"current": current}
        return json.dumps(sound | {"number": 999, "report": report})

    for text, cause in (
        (with_moves("b2,b2"), "that square is taken"),
        (with_moves("b2,a1,c3"), "out of turn"),
        (json.dumps(sound), "repeats an earlier one"),
        ("{'moves'", "not valid JSON"),
        ("x" * 60_000, "larger than the limit"),
        (json.dumps(sound | {"version": 2}), "another version"),
    ):
        bob.page.evaluate("text => wire.send(text)", text)
        expect(ann("#notice")).to_contain_text(cause)
    bob.page.evaluate("wire.send(new Uint8Array(4))")
    expect(ann("#notice")).to_contain_text("not text")
    play_live(bob, ann, ["a1"])

    bob.page.evaluate("for (let n = 0; n < 1000; n++) wire.send('{}')")
    expect(ann("#live-status")).to_contain_text("far too many messages")
    assert ann.marks() == {"b2": "X", "a1": "O"}


@pytest.mark.whole_browser
def test_own_stun_server_a_reply_opened_as_a_link_and_a_guest_who_has_gone(pair, new_tab, coturn):
    ann, bob = pair
    ann.open("?opponent=remote")
    use_server(ann, COTURN)
    invite = code_from(ann, "#live-invite")
    assert ann.page.evaluate("wire.servers") == [{"urls": "stun:" + COTURN}]
    assert read_link(invite).endpoint.has_route("srflx")
    assert ann.accessibility_faults() == []

    bob.open(invite)
    expect(bob("#live-join")).to_be_focused()
    expect(bob("#live-warning")).to_contain_text("Your friend chose Over the internet")
    assert bob.page.evaluate("wire.connection") is None
    use_server(bob, "stun:" + COTURN)
    reply = code_from(bob, "#live-join")
    second_tab = new_tab(beside=ann).open("#reply=" + reply)
    expect_connected(ann, bob)
    expect(second_tab("#notice")).to_contain_text("Reply passed on")
    play_live(ann, bob, ["b2", "a1"])

    press(ann, "#live-leave")
    ann("#confirm-yes").click()
    invite = code_from(ann, "#live-invite")
    paste(ann, reply)
    expect(ann("#remote-problem")).to_contain_text("no longer open")
    paste(bob, invite)
    reply = code_from(bob, "#live-join")
    bob("#live-leave").click()
    paste(ann, reply)
    expect(ann("#notice")).to_contain_text("Could not connect")
    expect(ann("#live-resume")).to_be_focused()
    assert len(ann.marks()) == 2


@pytest.mark.long  # its short form is the TURN case of test_one_link.py
@pytest.mark.whole_browser
def test_own_turn_server_carries_a_game_that_has_no_direct_route(pair, coturn):
    ann, bob = pair
    ann.open("?opponent=remote")
    use_server(ann, "turn:" + COTURN, TURN_USER, "wrong")
    code_from(ann, "#live-invite")
    expect(ann("#live-warning")).to_contain_text("gave no relay")
    press(ann, "#live-leave")

    bob.open("?opponent=remote")
    for tab in pair:
        use_server(tab, "turn:" + COTURN, TURN_USER, TURN_PASSWORD)
        tab.page.evaluate("wire.relayOnly = true")
    endpoint = read_link(connect(ann, bob)).endpoint
    assert endpoint.has_route("relay") and not endpoint.has_route("host")
    play_live(ann, bob, CLASSIC_X_WINS.split())
    assert bob.result() == "X"
