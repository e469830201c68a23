"""Trystero itself, against a Nostr relay and coturn of the tests' own.

Firefox is slow to start, so its game by codes is here too.
"""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.firefox_puppet import FirefoxPuppet
from tests.support.island import ADDRESS, TURN_PASSWORD, TURN_USER
from tests.support.remote_tabs import (
    CLASSIC_X_WINS,
    code_from,
    expect_connected,
    link_of,
    paste,
    play_live,
    press,
    tallies,
)

PHONE = {"viewport": {"width": 360, "height": 640}}
# Records the sockets and connections of each frame, lets a test forbid direct routes, and makes
# sure that no server but the island's is ever named to the browser.
WATCH = """
top.wire ??= { sockets: [], connections: [], relayOnly: false };
window.WebSocket = class extends WebSocket {
  constructor(url) {
    if (!url.startsWith("ws://127.0.0.1:")) throw new Error(url);
    top.wire.sockets.push(super(url));
  }
};
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(settings) {
    if (settings.iceServers.some(({ urls }) => !urls.includes(":ADDRESS:"))) throw new Error();
    const iceTransportPolicy = top.wire.relayOnly ? "relay" : "all";
    top.wire.connections.push(super({ ...settings, iceTransportPolicy }));
  }
};
""".replace("ADDRESS", ADDRESS)


@pytest.fixture(scope="module")
def servers(island, coturn):
    return {"relays": island.start_relay(6969), "server": "stun:" + coturn}


@pytest.fixture(scope="module")
def started_firefox(island, tmp_path_factory):
    with closing(FirefoxPuppet(island, tmp_path_factory.mktemp("profile"))) as firefox:
        yield firefox


@pytest.fixture
def firefox(started_firefox, host):
    """With nothing saved."""
    started_firefox("open", host.url + "icons/icon.svg")
    started_firefox("run", "localStorage.clear()")
    return started_firefox


@pytest.fixture
def player(new_tab, servers):
    def make(offline=False, skew=0, **settings):
        saved = {"remote": servers | settings, "preferences": {"offline": False}}
        clock = f"{{ const now = Date.now; Date.now = () => now() + {1000 * skew}; }}"
        return new_tab(saved=saved, before_load=WATCH + clock, offline=offline, **PHONE)

    return make


def invite(tab):
    tab.open("?opponent=remote")("#invite").click()
    return link_of(tab)


def join(tab, link):
    tab.open(link)("#join").click()
    return tab


def expect_badge(text, *tabs):
    for tab in tabs:
        expect(tab("#remote-menu")).to_contain_text(text)


@pytest.mark.whole_browser
def test_one_link_through_reloads_a_stranger_a_rematch_and_another_game(player):
    # An hour, so that no patience would outlast a subscription that went by Bob's clock.
    ann, bob, eve = player(name="Ann", offline=True, skew=-30), player(skew=3500), player()
    link = invite(ann)
    fetched = []
    bob.page.on("request", lambda request: fetched.append(request.url))
    expect(bob.open(link)("#join")).to_be_focused()
    expect(bob("#who-learns")).to_be_in_viewport()
    assert bob.accessibility_faults() == []
    assert bob.page.evaluate("wire.sockets") == [url for url in fetched if "trystero" in url] == []
    bob("#join").click()
    expect_badge("Friend is here", ann, bob)
    expect(ann("#share-link")).to_be_hidden()
    moves = CLASSIC_X_WINS.split()
    play_live(ann, bob, moves[:2])

    expect(join(eve, link)("#notice")).to_contain_text("already has two players")
    for tab, move in ((ann, moves[2]), (bob, moves[3])):
        tab.reload()
        play_live(tab, bob if tab is ann else ann, [move])
    play_live(ann, bob, moves[4:])
    assert (tallies(ann), tallies(bob), eve.marks()) == ([1, 0, 0], [0, 0, 1], {})

    bob("#review").click()
    ann("#again").click()
    expect(bob("#agree-elsewhere")).to_be_in_viewport()
    bob("#agree-elsewhere").click()
    play_live(bob, ann, ["b2"])
    ann.set_up(game="4x4")
    bob("#remote-agree").click()
    play_live(ann, bob, ["d4", "a1"])

    press(bob, "#room-leave")
    expect_badge("Friend is away", ann)
    expect(bob("iframe")).to_have_count(0)
    bob.page.wait_for_function("() => wire.sockets.every(socket => socket.readyState > 1)")


def test_the_host_comes_later_and_a_locked_phone_comes_back(player, new_tab):
    ann, bob = player(), player()
    link = invite(ann)
    ann.page.close()
    join(bob, link).page.wait_for_function("() => wire.sockets[0]?.readyState == 1")
    ann = new_tab(beside=ann).open()
    expect_badge("Friend is here", ann, bob)

    # A locked phone runs nothing, and finds its connections dead.
    devtools = bob.page.context.new_cdp_session(bob.page)
    devtools.send("Debugger.enable")
    devtools.send("Debugger.pause")
    ann.play("b2")
    expect(ann("#send-link")).to_have_text("Send your move")
    devtools.send("Debugger.disable")
    bob.page.evaluate("[...wire.sockets, ...wire.connections].forEach(each => each.close())")
    expect_badge("Friend is here", ann)
    play_live(bob, ann, ["a1"])
    expect(ann("#send-link")).to_be_hidden()


def test_with_no_relay_the_game_goes_on_by_link(player):
    ann, bob = (player(relays="ws://127.0.0.1:9") for _ in range(2))
    link = invite(ann)
    join(bob, link)
    for tab in (ann, bob):
        expect(tab("#notice")).to_have_text("No relay could be reached. You can carry on by link.")
    ann.play("b2")
    bob.open(link_of(ann)).play("a1")
    expect(bob("#send-link")).to_have_text("Send your move")
    assert ann.open(link_of(bob)).marks() == {"b2": "X", "a1": "O"}
    for tab in (ann, bob):
        tab.page.close()  # or it goes on trying
        tab.errors[:] = [error for error in tab.errors if not re.search("WebSocket", error)]


def test_only_the_frame_may_reach_a_relay_and_a_clock_that_it_refuses_is_named(player, servers):
    ann = player(skew=-600)
    invite(ann)
    expect(ann("#notice")).to_contain_text("The relays refuse this device's clock")
    expect_badge("Wrong clock", ann)
    assert ann.errors == []

    blocked = """url => new Promise(resolve => {
      addEventListener("securitypolicyviolation", event => resolve(event.effectiveDirective));
      new WebSocket(url);
    })"""
    assert ann.page.evaluate(blocked, servers["relays"]) == "connect-src"
    ann.errors.clear()


@pytest.mark.whole_browser
def test_a_turn_server_carries_a_game_that_has_no_direct_route(player, coturn):
    turn = {"server": "turn:" + coturn, "username": TURN_USER, "password": TURN_PASSWORD}
    ann, bob = player(**turn), player(**turn)
    for tab in (ann, bob):
        tab.page.add_init_script("top.wire.relayOnly = true")
    join(bob, invite(ann))
    play_live(ann, bob, ["b2", "a1"])
    policies = "wire.connections.map(each => each.getConfiguration().iceTransportPolicy)"
    assert set(bob.page.evaluate(policies)) == {"relay"}


@pytest.mark.whole_browser
def test_firefox_and_chromium_each_invite_the_other_by_codes(new_tab, firefox):
    chromium = new_tab(before_load=WATCH).open("?opponent=remote")
    firefox("open", code_from(chromium, "#live-invite"))
    firefox("click", "#live-join")
    paste(chromium, firefox("read", "#live-code", "value"))
    expect_connected(chromium)
    chromium.play("b2")
    firefox("read", '[data-cell="b2"][data-mark="X"]')

    for control in ("#remote-menu", "#live-leave", "#confirm-yes", "#remote-close"):
        firefox("click", control)
    firefox("click", '[data-cell="a1"]')
    firefox("click", "#remote-menu")
    firefox("click", "#codes summary")
    firefox("click", "#live-resume")
    paste(chromium, firefox("read", "#live-code", "value"))
    firefox("fill", "#remote-paste", code_from(chromium, "#live-join"))
    firefox("click", "#remote-open")
    expect_connected(chromium)
    chromium.play("c3")
    assert firefox("read", '[data-cell="c3"][data-last]', "ariaLabel") == "Row 3, column 3, X"
    assert chromium.marks() == {"b2": "X", "a1": "O", "c3": "X"}


@pytest.mark.whole_browser
def test_firefox_joins_chromium(player, servers, firefox):
    chromium = player()
    firefox("open", invite(chromium))
    firefox("click", "#remote-menu")
    for name, value in servers.items():
        firefox("fill", f'#remote [name="{name}"]', value)
    firefox("click", "#remote-close")
    firefox("click", "#join")
    chromium.play("b2")
    firefox("read", '[data-cell="b2"][data-mark="X"]')
    firefox("click", '[data-cell="a1"]')
    expect(chromium.square("a1")).to_have_attribute("data-mark", "O")
