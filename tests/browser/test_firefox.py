"""The main paths in real Firefox."""

import re

import pytest

from tests.support.firefox import Firefox, until

OVER = '#board:not([data-result=""])'
MARKED = '[data-cell]:not([data-mark=""])'


@pytest.fixture
def firefox(tmp_path):
    firefox = Firefox(tmp_path)
    try:
        firefox.connect()
        yield firefox
    finally:
        firefox.close()


def test_every_game_training_and_a_reload_offline(firefox, host):
    def wait_for(selector):
        return until(lambda: firefox.texts(selector))

    def visit(query):
        firefox.open(host.url + query)
        wait_for("html[data-ready]")

    def generation():
        return int(wait_for("#generation")[0] or 0)

    visit("")
    wait_for('html[data-offline="ready"]')
    host.stop()

    for query in ("level=best", "misere=1", "game=4x4&level=best", "game=5x5", "game=ultimate"):
        visit("?" + query)
        while wait_for(f"#board:not([data-locked]), {OVER}") and not firefox.texts(OVER):
            firefox.click("[data-legal]")
        assert sum(map(int, firefox.texts(".tally .all-time"))) == 1

    visit("?opponent=evolving")
    firefox.click('[data-cell="b2"]')
    until(lambda: len(firefox.texts(MARKED)) == 2)
    firefox.click("#train")
    until(lambda: generation() >= 3)
    firefox.click("#train")
    # WebDriver's own refresh is a forced one, which goes round the service worker.
    firefox.run("document.documentElement.removeAttribute('data-ready'); location.reload()")
    wait_for("html[data-ready]")
    assert until(generation) >= 1
    assert len(firefox.texts(MARKED)) == 2

    firefox.click("#hint")
    assert until(lambda: re.search(r"Try [a-c][1-3]\.", firefox.texts("#notice")[0]))
