"""What a game changed: the first of the network's moves that its successor plays otherwise."""

from engine.app.board.picture import centre_of, picture_of
from engine.features.training import words
from engine.players.network import Network
from engine.players.perfect import value
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.rules.symmetry import canonical, symmetries_of
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.training.feature import Training
    from engine.features.training.panels import ChangeCard

_FRAME = "m-4 -4h8v8h-8z"


class Change:
    """A picture of the match, with any squares that the network played before and plays now."""

    def __init__(
        self, match: Match, text: str, was: "int | None" = None, now: "int | None" = None
    ) -> None:
        def frame(cell: "int | None") -> str:
            return "" if cell is None else "M" + centre_of(match.game.size, cell) + _FRAME

        self.text = text
        self.card: "ChangeCard" = {
            "picture": picture_of(match),
            "text": text,
            "was_path": frame(was),
            "now_path": frame(now),
        }


class LastGame:
    """Its `change` is on show from the end of the game until the player's next move. If the
    network was not to learn from that game, it goes with the game."""

    def __init__(self, training: "Training", match: Match, side: str) -> None:
        self._training, self._match, self._side = training, match, side
        self._run = training.trainer.name
        self._lines_before = training.latest.losing_lines if training.latest else 0
        self._is_pending = training.trainer.is_learning and not training.chosen
        self._outlasts_game = self._is_pending
        reason = _("Nothing changed: it is set to learn only when you press Train.")
        if training.chosen:
            reason = _("Nothing changed: a champion that you picked out does not learn.")
        self.change: "Change | None" = Change(match, reason)

    def follow(self) -> bool:
        """Says whether it is still to be kept."""
        training, trainer, home = self._training, self._training.trainer, self._training.app.home
        if self._run != trainer.name or trainer.continuous or trainer.failure:
            return False
        if not training.latest or (trainer.saved and trainer.saved.fault):
            return False
        if self._is_pending and trainer.is_training:
            # It holds the change's place on the result card, so that nothing jumps.
            activity = words.activity(trainer, False)
            self.change = Change(self._match, activity) if home.is_over else None
        elif self._is_pending:
            self._is_pending = False
            latest = training.latest
            has_more_lines = latest.losing_lines > self._lines_before > 0
            self.change = change_in(
                latest.champion.network, self._match, self._side, has_more_lines
            )
        return home.is_over or (self._outlasts_game and not home.match.has_moved(home.own_side))


def first_difference(network: Network, match: Match, seat: str) -> "tuple[Match, int] | None":
    """Where it would leave the game as played from `seat`, and for which square. A move that
    only mirrors the old one is no difference."""
    for count in range("XO".index(seat), len(match.moves), 2):
        before = match.first(count)
        cell = network.move(before.position)
        if _shape(before.played(cell)) != _shape(match.first(count + 1)):
            return before, cell
    return None


def change_in(network: Network, match: Match, side: str, has_more_lines: bool = False) -> Change:
    """After a game that the player had as `side`. With `has_more_lines`, the network has more
    losing lines than before."""
    found = first_difference(network, match, other_side(side))
    if not found:
        return Change(match, _no_change(network, match, side, has_more_lines))
    before, now = found
    game, was = match.game, match.moves[len(before.moves)]
    was_lost, is_lost = [value(game, before.played(cell).position) > 0 for cell in (was, now)]
    if match.result != side:
        verdict = ""
    elif is_lost:
        verdict = _("You can still win from there.")
    elif not was_lost:
        verdict = _("Your old moves no longer apply.")
    elif has_more_lines:
        verdict = _("That mends it, but opens other lines.")
    else:
        verdict = _("That mends its mistake.")
    text = _(
        "It played {was} (dashed). Now it plays {now}.",
        was=cell_name(game, was),
        now=cell_name(game, now),
    )
    return Change(before.played(now), paragraph(text, verdict), was, now)


def _no_change(network: Network, match: Match, side: str, has_more_lines: bool) -> str:
    if match.result == side:
        return _("It has found no answer to that yet: the same trick would beat it again.")
    if has_more_lines:
        return _("Nothing changed in that game, but mending an older trick opened other lines.")
    turns = range("OX".index(side), len(match.moves), 2)
    if any(network.move(match.first(n).position) != match.moves[n] for n in turns):
        return _("Nothing changed in that game, except that it would now play it in a mirror.")
    return _("Nothing changed in that game: it would play it the same way again.")


def _shape(match: Match) -> object:
    return canonical(symmetries_of(match.game), match.position)[0]
