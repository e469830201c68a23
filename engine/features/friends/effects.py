"""What remote games ask of the page.

The page answers with the signals friends.opened, received, dropped, unreachable and relayed.
"""

from engine.app.tasks import Effect, Request


class Gather(Request):
    """Opens a connection, and gives its description once the browser has found its addresses.

    The host has no `offer`. Raises OSError with the cause.
    """

    def __init__(self, servers: "list[dict[str, str]]", offer: "str | None") -> None:
        self.servers = servers
        self.offer = offer


class Accept(Request):
    """Gives the host's connection the guest's description. Raises OSError with the cause."""

    def __init__(self, answer: str) -> None:
        self.answer = answer


class Knock(Effect):
    """Tries the host's addresses again."""

    def __init__(self, candidates: "list[str]") -> None:
        self.candidates = candidates


class Send(Effect):
    def __init__(self, text: str) -> None:
        self.text = text


class Disconnect(Effect):
    pass


class Relay(Effect):
    """To the browser's other tabs."""

    def __init__(self, text: str) -> None:
        self.text = text
