"""What a game changed: the first of the network's moves that its successor plays otherwise."""

from engine.app.picture import centre_of, picture_of
from engine.players.network import Network
from engine.players.perfect import value
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.rules.symmetry import canonical
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel

_FRAME = "m-4 -4h8v8h-8z"


def first_difference(network: Network, match: Match, seat: str) -> "tuple[Match, int] | None":
    """Where it would leave the game as played from `seat`, and for which square. A move that
    only mirrors the old one is no difference."""
    for count in range("XO".index(seat), len(match.moves), 2):
        before = match.first(count)
        cell = network.move(before.position)
        if _shape(before.played(cell)) != _shape(match.first(count + 1)):
            return before, cell
    return None


def change_panel(network: Network, match: Match, side: str) -> "Panel":
    """After a game that the player had as `side`."""
    found = first_difference(network, match, other_side(side))
    if not found:
        if match.result == side:
            text = _("It has found no answer to that yet: the same trick would beat it again.")
        else:
            text = _("Nothing changed in that game: it would play it the same way again.")
        return dict(picture_of(match), text=text, was_path="", now_path="")
    before, now = found
    game, was = match.game, match.moves[len(before.moves)]
    was_lost, is_lost = [value(game, before.played(cell).position) > 0 for cell in (was, now)]
    if match.result != side:
        verdict = ""
    elif is_lost:
        verdict = _("You can still win from there.")
    else:
        verdict = _("That mends its mistake.") if was_lost else _("Your old moves no longer apply.")
    text = _(
        "It played {was} (dotted). Now it plays {now}.",
        was=cell_name(game, was),
        now=cell_name(game, now),
    )
    return dict(
        picture_of(before.played(now)),
        text=paragraph(text, verdict),
        was_path="M" + centre_of(game.size, was) + _FRAME,
        now_path="M" + centre_of(game.size, now) + _FRAME,
    )


def _shape(match: Match) -> object:
    return canonical(match.game.size, match.position)[0]
