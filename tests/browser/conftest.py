import json

import pytest
from playwright.sync_api import sync_playwright

from engine.app.saves.items import STORAGE_KEY
from tests.support.host import Host
from tests.support.tab import Tab
from tools.browsers import chromium_path, launch_for_tests, light_chromium_path

# It takes the same calls, but never plays. A real one mixes silence for as long as its tab is open.
SILENT = """window.AudioContext = class extends OfflineAudioContext {
  constructor() { super(1, 1, 44100); }
}"""


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def light_browser(playwright):
    with launch_for_tests(playwright, light_chromium_path(playwright)) as browser:
        yield browser


@pytest.fixture
def browser(request, playwright):
    if request.node.get_closest_marker("whole_browser"):
        with launch_for_tests(playwright, chromium_path(playwright)) as browser:
            yield browser
    else:
        yield request.getfixturevalue("light_browser")


@pytest.fixture
def host(site_root):
    host = Host(site_root)
    yield host
    host.stop()


@pytest.fixture
def has_webrtc():
    """Without it, Invite and Join stop before asking any server. Only the live tests have it."""
    return False


@pytest.fixture
def new_tab(browser, host, has_webrtc):
    """Makes tabs, each in a new profile unless it is `beside` another.

    A console error or a request to another origin fails the test; one that expects errors clears
    `tab.errors`. `saved` is the saves' text, or their sections. Without `offline`, the service
    worker is kept out, which spares every test the download of Pyodide. Without `sound`, notes are
    made but not played.
    """
    contexts, tabs, requests = [], [], []

    def make(*, beside=None, saved=None, offline=False, sound=False, before_load=None, **options):
        if beside:
            context = beside.page.context
        else:
            if saved is not None:
                text = saved if isinstance(saved, str) else json.dumps({"version": 1, **saved})
                stored = [{"name": STORAGE_KEY, "value": text}]
                origin = {"origin": host.origin.rstrip("/"), "localStorage": stored}
                options["storage_state"] = {"origins": [origin]}
            options.setdefault("reduced_motion", "reduce")
            context = browser.new_context(**options)
            context.on("request", lambda request: requests.append(request.url))
            if not offline:
                context.add_init_script("delete Navigator.prototype.serviceWorker")
            if not sound:
                context.add_init_script(SILENT)
            if not has_webrtc:
                context.add_init_script("delete window.RTCPeerConnection")
            contexts.append(context)
        if before_load:
            context.add_init_script(before_load)
        tabs.append(Tab(context.new_page(), host.url))
        tabs[-1].requests = requests
        return tabs[-1]

    yield make
    for context in contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert [url for url in requests if not url.startswith((host.url, "data:", "blob:"))] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
