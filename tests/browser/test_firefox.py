"""The main paths in real Firefox, driven through Marionette."""

import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tools.browsers import firefox_path

STAY_ON_THIS_MACHINE = {
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "ui.prefersReducedMotion": 1,
}


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    firefox = Marionette(
        bin=firefox_path(),
        port=port,
        headless=True,
        prefs=STAY_ON_THIS_MACHINE,
        gecko_log=str(tmp_path / "gecko.log"),
        workspace=str(tmp_path),
    )
    firefox.start_session()
    yield firefox
    firefox.quit()
    firefox.cleanup()


def test_every_game_and_training_offline(firefox, host):
    def find(selector):
        return firefox.find_elements(By.CSS_SELECTOR, selector)

    def until(condition):
        return Wait(firefox, timeout=120, interval=0.05).until(lambda _: condition())

    def wait_for(selector):
        return until(lambda: find(selector))[0]

    def visit(query):
        firefox.navigate(host.url + query)
        wait_for("html[data-ready]")

    def generation():
        return int(wait_for("#generation").text or 0)

    visit("")
    wait_for('html[data-offline="ready"]')
    host.stop()

    for query in ("level=best", "misere=1", "game=4x4&level=best", "game=5x5", "game=ultimate"):
        visit("?" + query)
        over = '#board:not([data-result=""])'
        while wait_for(f"#board:not([data-locked]), {over}") and not find(over):
            find("[data-legal]")[0].click()
        assert sum(int(count.text) for count in find(".tally .all-time")) == 1

    visit("?opponent=evolving")
    wait_for("#train").click()
    until(lambda: generation() >= 3)
    wait_for("#train").click()
    firefox.refresh()
    wait_for("html[data-ready]")
    assert until(generation) >= 2
    find('[data-cell="b2"]')[0].click()
    wait_for('[data-cell][data-mark="O"]')
