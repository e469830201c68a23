"""Work that waits for workers and storage, written as generators.

A flow yields a step, and gets back its result or has its error raised. Unlike asyncio on the page
this needs no timer, so a background tab, whose timers are slowed, trains at full speed.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, TypeVar

    T = TypeVar("T")
    Message = dict[str, Any]
    Done = Callable[[Any], object]
    Failed = Callable[[Exception], object]
    Step = Callable[[Done, Failed], object]  # starts something, which later calls one of the two
    Flow = Generator[Step, Any, T]


def start(flow: "Flow[object]") -> None:
    def resume(advance: "Callable[[Any], Step]", value: object) -> None:
        try:
            step = advance(value)
        except StopIteration:
            return
        step(lambda result: resume(flow.send, result), lambda error: resume(flow.throw, error))

    resume(flow.send, None)
