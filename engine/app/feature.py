"""A feature is a part of the product that is not needed for a first move."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View

# Those that download on demand: the class in engine/features/NAME/feature.py, and what it needs.
FEATURES = {
    "coach": ("Coach", ""),
    "puzzles": ("Puzzles", "coach"),
    "training": ("Training", ""),
    "lab": ("Lab", "training"),
    "friends": ("Friends", ""),
    "preferences": ("Preferences", ""),
    "backup": ("Backup", "preferences"),
}
# Which of them opens a link, by the name in its fragment.
LINKS = {
    "moves": "coach",
    "play": "friends",
    "invite": "friends",
    "reply": "friends",
    "restored": "backup",
}


class Feature:
    """Its methods named on_NAME answer actions and signals. Any of them may be a coroutine."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def follow(self) -> None:
        """After each event: starts or cancels its work, to suit the state that the app is in."""

    def fill(self, view: "View") -> None:
        """Adds its panels, and its marks on squares. It only reads."""

    def open_link(self, address: "Address") -> None:
        """The address is one of its links, or a place on its screen."""
