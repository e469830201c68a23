"""Live games between browser profiles. All of it happens inside a network namespace."""

from types import SimpleNamespace

import pytest

from tests.support.island import ADDRESS, Island
from tools.browsers import chromium_path, find_program, launch_for_tests, light_chromium_path


@pytest.fixture(scope="module")
def island(tmp_path_factory):
    island = Island(tmp_path_factory.mktemp("island"))
    yield island
    island.close()


@pytest.fixture(scope="module")
def whole_browser(playwright, island):
    with launch_for_tests(playwright, str(island.launcher(chromium_path(playwright)))) as browser:
        yield browser


@pytest.fixture(scope="module")
def light_browser(playwright, island):
    launcher = island.launcher(light_chromium_path(playwright))
    with launch_for_tests(playwright, str(launcher)) as browser:
        yield browser


@pytest.fixture
def browser(request):
    """Only the whole of Chromium has its own rules for which addresses WebRTC gives away, so each
    way of connecting has a test in that. What follows a connection is the same in both."""
    is_whole = request.node.get_closest_marker("whole_browser")
    return request.getfixturevalue("whole_browser" if is_whole else "light_browser")


@pytest.fixture
def has_webrtc():
    return True


@pytest.fixture(scope="module")
def host(island, site_root):
    origin = island.serve(site_root)
    return SimpleNamespace(origin=origin, url=origin + "a/b/")


@pytest.fixture(scope="module")
def coturn(island):
    island.start_coturn(find_program("TURNSERVER", ("turnserver",), "coturn"), 3478)
    return f"{ADDRESS}:3478"
