"""Which network sits at the player's own game."""

from engine.players.audited import AuditedChampion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.mode import Mode


class Seat:
    """A game keeps the network that it began with, unless another would have played the same."""

    def __init__(self) -> None:
        self._game_id = ""
        self._champion: "AuditedChampion | None" = None
        self._offered: "AuditedChampion | None" = None
        self._restarted_for: "AuditedChampion | None" = None
        self.is_inherited = False  # after a reload, it has taken over from a network that is gone

    def of(self, game: "Mode") -> "AuditedChampion | None":
        return self._champion if self._game_id == game.game_id else None

    def take(self, game: "Mode", champion: AuditedChampion) -> None:
        if not self.of(game):
            self._game_id, self._champion, self._offered = game.game_id, champion, champion
            self.is_inherited = not _would_have_played(champion, game)

    def offer(self, game: "Mode", champion: AuditedChampion) -> bool:
        """Says whether the game must start again for it, the player having not yet moved."""
        self.take(game, champion)
        if champion is not self._offered:
            self._offered = champion
            if _would_have_played(champion, game):
                self._champion, self.is_inherited = champion, False
        is_stale = self._champion is not champion or self.is_inherited
        if not is_stale or game.match.has_moved(game.side) or champion is self._restarted_for:
            return False
        self._restarted_for = champion  # only once, or two tabs that disagree would never stop
        return True


def _would_have_played(champion: AuditedChampion, game: "Mode") -> bool:
    match, network = game.match, champion.champion.network
    turns = range("OX".index(game.side), len(match.moves), 2)
    return all(network.move(match.first(turn).position) == match.moves[turn] for turn in turns)
