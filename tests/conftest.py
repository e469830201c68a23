import gc
from pathlib import Path

import pytest
from hypothesis import settings

from tictactoe.site.folder import read_site, write_site
from tools.browsers import Unavailable, is_ci
from tools.site.assemble import assemble

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# With the freeze below, or the collector would keep going through all that has been imported.
gc.set_threshold(100_000, 20)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests marked long")
    parser.addoption("--sites", type=Path, help="a folder with the site, and a newer one, built")


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.nodeid.startswith("tests/browser/"):
            item.add_marker(pytest.mark.slow)
    if not config.getoption("long"):
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    # Files with slow tests start first, or one would run on alone after all the others.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    try:
        return (yield)
    except Unavailable as cause:
        if is_ci():
            raise
        pytest.skip(str(cause))


pytest_runtest_call = pytest_runtest_setup


@pytest.fixture(scope="session")
def site(pytestconfig):
    """The built site's files. ./run test builds it once for all of its workers."""
    folder = pytestconfig.getoption("sites")
    return read_site(folder / "current") if folder else assemble()


@pytest.fixture(scope="session")
def site_root(site, tmp_path_factory):
    """A web root with the site under a/b/, so that every test runs from a sub-path."""
    root = tmp_path_factory.mktemp("host")
    write_site(site, root / "a" / "b")
    return root
