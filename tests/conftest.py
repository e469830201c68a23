import pytest
from hypothesis import settings

from tools.site.assemble import assemble
from tools.site.folder import write_site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest test starts first, or it would run on alone after all the others."""
    items.sort(key=lambda item: "random_walk" not in item.name)


@pytest.fixture(scope="session")
def site_root(tmp_path_factory):
    """A web root with the built site under a/b/, so that every test runs from a sub-path."""
    root = tmp_path_factory.mktemp("host")
    write_site(assemble(), root / "a" / "b")
    return root
