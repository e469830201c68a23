import gc

import pytest
from hypothesis import settings

from tools.browsers import Unavailable, is_ci
from tools.site.assemble import assemble
from tools.site.folder import write_site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith("tests/browser/"):
            item.add_marker(pytest.mark.slow)
    # The longest test starts first, or it would run on alone after all the others.
    items.sort(key=lambda item: "random_walk" not in item.name)


def pytest_collection_finish():
    """Or the collector would keep going through all that has been imported."""
    gc.freeze()
    gc.set_threshold(50_000)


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
def site_root(tmp_path_factory):
    """A web root with the built site under a/b/, so that every test runs from a sub-path."""
    root = tmp_path_factory.mktemp("host")
    write_site(assemble(), root / "a" / "b")
    return root
