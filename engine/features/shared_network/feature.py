"""Opens a link that holds a network."""

from engine.app.feature import Feature
from engine.documents import BadDocument
from engine.features.shared_network.game import NetworkGame
from engine.learning.link import NAME, read_link
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address


class SharedNetworks(Feature):
    def open_link(self, address: "Address") -> None:
        try:
            network = read_link(address.fragment[NAME])
        except BadDocument as error:
            self.app.notify(_("That link could not be opened."), sentence(str(error)))
            return
        side = "O" if address.word("side") == "o" else "X"
        NetworkGame(self.app, network, side).open(address.word("played"))
