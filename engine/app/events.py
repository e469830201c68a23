"""Everything that can happen to the app."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.tasks import Request


class Event:
    pass


class Open(Event):
    """The page has loaded, or its address has changed under it. `address` starts at the "?"."""

    def __init__(self, address: str) -> None:
        self.address = address


class Signal(Event):
    """Something has happened, for the method that `name` leads to.

    "saves_changed" is the app's `on_saves_changed`, "screen.step" is `on_step` of the screen on
    show, and "coach.hint" is `on_hint` of that feature, if it is loaded.
    """

    def __init__(self, name: str, *values: object) -> None:
        self.name = name
        self.values = values


class Action(Signal):
    """The player used a control. It clears the notice, and loads its feature if need be."""


class Place(Action):
    """The player chose a square."""

    def __init__(self, cell: int) -> None:
        super().__init__("screen.place", cell)
        self.cell = cell


class Touch(Place):
    """With a finger, which on a large board may only be aiming."""


class Answer(Event):
    def __init__(
        self, request: "Request", value: object = None, error: "Exception | None" = None
    ) -> None:
        self.request = request
        self.value = value
        self.error = error
