"""Replaces an attribute for a while."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def patched(owner: object, name: str, value: object) -> Iterator[None]:
    """As `unittest.mock.patch.object`, which would bring all of asyncio into the sandbox."""
    own = dict(vars(owner))
    setattr(owner, name, value)
    try:
        yield
    finally:
        if vars(owner).get(name) is not value:
            pass  # an audit that was dropped is tidied away late, when another may have begun
        elif name in own:
            setattr(owner, name, own[name])
        else:
            delattr(owner, name)
