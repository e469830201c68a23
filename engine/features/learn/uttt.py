"""The links of uttt.ai, a site that plays Ultimate."""

from engine.app.address import Address
from engine.rules.catalog import make_game
from engine.rules.game import MalformedMove
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.rules.records import DIGITS, read_record, words_of
from engine.rules.ultimate import cell_at
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Decoder

UTTT = "uttt.ai"


def from_uttt(link: str, decode: "Decoder") -> Match:
    """A move is x or o, and then its board times nine plus its square."""
    game, link = make_game("ultimate"), link.replace("\r", "").replace("\n>", "\n")
    actions = Address(link.replace("\n ", "\n"), decode).query.get("actions", "")
    words = words_of(actions)
    if not words:
        raise MalformedMove(_("that link holds no moves; it needs actions= in it"))
    # A mail program may have broken the line.
    more = [
        word.text for word in words[1:2] if word.gap == "\n" and not word.text.strip("xo" + DIGITS)
    ]
    moves: "list[str]" = []
    for action in (words[0].text + "".join(more)).replace("x", " x").replace("o", " o").split():
        number = action[1:]
        if (
            action[0] not in "xo"
            or not 0 < len(number) < 3
            or number.strip(DIGITS)
            or int(number) > 80
        ):
            cause = _(
                "move {n} ({action}) is not one of x0 to o80", n=len(moves) + 1, action=action[:12]
            )
            raise MalformedMove(cause)
        moves.append(action[0] + cell_name(game, cell_at(*divmod(int(number), 9))))
    return read_record(game, " ".join(moves))
