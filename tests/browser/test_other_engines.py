"""The main paths in real Firefox, and in WebKit, which is the engine of every iPhone."""

import json
import os
import re

import pytest

from engine.app.saves.items import STORAGE_KEY
from tests.support.firefox import Firefox
from tests.support.tab import GO, nearly_over
from tests.support.training import SMALL
from tests.support.webdriver import until
from tests.support.webkit import WebKit
from tools.browsers import Unavailable

OVER = '#board:not([data-result=""])'
MARKED = '[data-cell]:not([data-mark=""])'
# The first is played whole, and the others from near their end.
GAMES = ("level=best", "misere=1", "game=vanishing&level=best", "game=5x5", "game=ultimate")
GAMES += ("game=4x4&level=best",)
SLOTS = ("classic-misere/medium", "vanishing/best", "5x5/medium", "ultimate/medium", "4x4/best")


@pytest.fixture
def another_users_session(tmp_path_factory, monkeypatch):
    """In the Pages workflow's container the tests run as root, with the runner's home."""
    if os.name == "posix" and os.geteuid() == 0:
        home = tmp_path_factory.mktemp("home")
        os.chown(home, 1001, 1001)
        for name in ("HOME", "XDG_RUNTIME_DIR"):
            monkeypatch.setenv(name, str(home))


@pytest.fixture
def driver(request, tmp_path, host, another_users_session):
    driver = request.param(tmp_path)

    def visit(query):
        driver.open(host.url + query)
        driver.wait_for("html[data-ready][data-painted]")

    driver.visit = visit
    try:
        driver.connect()
        yield driver
    finally:
        driver.close()


def reload(driver):
    """WebDriver's own refresh is a forced one, which goes round the service worker."""
    driver.run("document.documentElement.removeAttribute('data-ready'); location.reload()")
    driver.wait_for("html[data-ready]")


@pytest.mark.parametrize("driver", [Firefox, WebKit], indirect=True)
def test_every_game_training_a_reload_and_a_bot_offline(driver, host):
    def generation():
        return int(driver.wait_for("#generation")[0] or 0)

    saves = {"version": 1, "training": SMALL} | nearly_over(*SLOTS)
    driver.open(host.url + "licences.txt")
    driver.run("localStorage.setItem(...arguments)", STORAGE_KEY, json.dumps(saves))
    driver.visit("")
    driver.wait_for('html[data-offline="ready"]')
    host.stop()

    driver.visit("")
    finished = set()
    for query in GAMES:
        driver.run(f"({GO})(arguments[0])", "?" + query)
        while driver.wait_for(f"#board:not([data-locked]), {OVER}") and not driver.texts(OVER):
            driver.click("[data-legal]")
        assert sum(map(int, driver.texts(".tally .all-time"))) == 1
        finished.update(driver.texts("#matchup"))
    assert len(finished) == len(GAMES)
    driver.click("#new-game")
    driver.wait_for("#board:not([data-locked])")
    driver.click("#hint")  # which only the search's worker can give
    driver.wait_for("[data-hint]")

    driver.visit("?opponent=evolving")
    driver.click('[data-cell="b2"]')
    until(lambda: len(driver.texts(MARKED)) == 2)
    driver.click("#train")
    until(lambda: generation() >= 3)
    driver.click("#train")
    driver.wait_for('html[data-evolving="ready"]')
    reload(driver)
    assert until(generation) >= 3
    assert len(driver.texts(MARKED)) == 2

    driver.click("#hint")
    assert until(lambda: re.search(r"Try [a-c][1-3]\.", driver.texts("#notice")[0]))

    driver.visit("?screen=lab&view=bots")
    until(lambda: driver.run("return editor.value?.includes('random.choice')"))
    driver.click("#audit-bot")
    driver.wait_for_text("#findings-verdict", "It can be beaten.")


@pytest.mark.parametrize("driver", [WebKit], indirect=True)
def test_every_screen_works_quietly_without_the_optional_apis(driver, host):
    def go(screen, landmark):
        driver.click(f'nav [data-screen="{screen}"]')
        driver.wait_for(f"#{screen}-screen:not([hidden]) {landmark}")
        assert driver.run("return document.documentElement.scrollWidth <= innerWidth")

    driver.visit("?opponent=friend")
    # Another build may have these, and then this test would show less, and touch the network.
    if driver.run(
        "return Boolean(navigator.share || navigator.storage || window.RTCPeerConnection)"
    ):
        raise Unavailable("this WebKit has optional APIs that Debian's lacks")
    for name in ("a1", "a2", "b1", "b2", "c1"):
        driver.click(f'[data-cell="{name}"]')
    driver.wait_for('#result[data-outcome="win"]')

    go("challenges", "#rungs button")
    driver.click("#daily-puzzle")
    driver.wait_for("main[data-board] [data-legal]")
    go("learn", "button")
    go("lab", "button")
    go("settings", "#backup")
    driver.wait_for_text("#safety", "seven days")
    driver.click("#install-steps summary")

    driver.visit("?opponent=remote")
    driver.click('[data-cell="b2"]')
    driver.click("#send-link")
    driver.wait_for_text("#notice", "Link")
    driver.click("#remote-menu")
    driver.click("#room-invite")
    driver.wait_for_text("#notice", "WebRTC switched off")
    driver.wait_for('html[data-offline="ready"]')
    assert [line for line in driver.console() if "PyScript Ready" not in line] == []
