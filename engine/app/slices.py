"""Long work on the page, cut into slices of about a frame."""

from engine.app.effects import Compute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import TypeVar

    T = TypeVar("T")

_SLICE_SECONDS = 0.02


async def in_slices(clock: "Callable[[], float]", work: "Generator[None, None, T]") -> "T":
    """What `work` returns. It should yield every millisecond or so. Short work has no wait."""
    results: "list[T]" = []

    def slices() -> "Generator[None, None, None]":
        end = clock() + _SLICE_SECONDS
        while not results:
            try:
                next(work)
            except StopIteration as stop:
                results.append(stop.value)
            if not results and clock() > end:
                yield
                end = clock() + _SLICE_SECONDS

    sliced = slices()
    for _pause in sliced:
        await Compute(sliced)
    return results[0]
