"""The player's finished games, as they are listed and opened."""

from engine.app.board.picture import picture_of
from engine.app.saves.archive import settings_of
from engine.app.saves.fields import Fields
from engine.app.saves.pair import Pair
from engine.names import clean_name
from engine.players.levels import MATCHED
from engine.rules.game import DRAW, MoveError, other_side
from engine.rules.match import Match
from engine.rules.notation import parse_cells
from engine.text import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.app import App
    from engine.app.screen import Screen
    from engine.documents import Document
    from engine.features.analysis.feature import Analyser
    from engine.features.learn.panels import GameRow

ROW = "past-game-"  # and its number, for its id
OUTCOMES = (("won", N_("Won")), ("drawn", N_("Draw")), ("lost", N_("Lost")))


def opponent_of(against: str) -> str:
    """Matched is counted apart, but is one of the computer's levels."""
    return "computer" if against == MATCHED else against


class PastGame:
    """Cheap to make: its moves are replayed only when they are needed."""

    def __init__(self, saved: "Document", kind: str) -> None:
        self.settings, self._fields, self.kind = settings_of(saved), Fields(saved), kind
        self.moves, self.side, self.result = str(saved.get("moves")), saved["side"], saved["result"]
        self._match: "Match | None" = None
        self.at, self.set_up = self._fields.whole("at"), self._fields.whole("setup")
        _game, self.against, self.outcome = kind.split("/")
        self.is_between_two = self.against == "friend"
        self.is_practice = self._fields.flag("practice") and not self.is_between_two

    def match(self) -> Match:
        """Raises MoveError."""
        game = self.settings.game
        self._match = self._match or Match(game, parse_cells(game, self.moves), self.set_up)
        return self._match

    def names(self) -> "dict[str, str]":
        """By side."""
        opponent = self.settings.opponent
        usual = opponent.tally_names()
        rival = usual[2] if self.is_between_two else opponent.title(self.settings)
        if self.against == MATCHED and self._fields.whole("rival"):
            rival += " " + str(self._fields.whole("rival"))
        return dict({self.side: usual[0], other_side(self.side): rival}, **self._saved_names())

    def _saved_names(self) -> "dict[str, str]":
        names = self._fields.columns("names", ("own", "other"))
        cleaned = [clean_name(names.text(who), 24) for who in ("own", "other")]
        if self.against == "ladder":  # a character's is saved in English
            cleaned = [_(name) if name.isalpha() else name for name in cleaned]
        return {s: name for s, name in zip((self.side, other_side(self.side)), cleaned) if name}

    def opponent(self) -> str:
        names, other = self.names(), other_side(self.side)
        if not self.is_between_two:
            return names[other]
        if self.result == DRAW:
            return _("{one} drew with {other}", one=names[self.side], other=names[other])
        winner, loser = names[self.result], names[other_side(self.result)]
        return _("{winner} beat {loser}", winner=winner, loser=loser)

    def verdict(self) -> str:
        if self.is_between_two and self.result != DRAW:
            return _("{side} won", side=self.result)
        return _(dict(OUTCOMES)[self.outcome])

    def row(self, app: "App", number: int) -> "GameRow":
        try:
            match = self.match()
            length = ngettext("{count} move", "{count} moves", len(match.moves))
        except MoveError:
            match, length = Match(self.settings.game), _("Damaged")
        date = app.device.date_words(self.at) if self.at else ""
        details = [date, length, _("Practice") if self.is_practice else ""]
        is_loss = self.outcome == "lost" and not self.is_between_two
        return {
            "id": ROW + str(number),
            "number": number,
            "picture": picture_of(match),
            "title": match.game.title() + " · " + self.opponent(),
            "verdict": self.verdict(),
            "outcome": DRAW if self.result == DRAW else "loss" if is_loss else "win",
            "details": " · ".join([text for text in details if text]),
        }

    def review(self, app: "App", parent: "Screen | None") -> None:
        try:
            match = self.match()
        except MoveError as error:
            app.notify(_("That game is damaged: {cause}.", cause=error))
            return
        if not match.has_moved():
            app.notify(_("That game ended before its first move."))
            return
        app.start(self._review(app, match, parent))

    async def _review(self, app: "App", match: Match, parent: "Screen | None") -> None:
        analyser: "Analyser | None" = await app.load("analysis")
        if analyser:
            settings, pair = self.settings.changed(side=self.side), Pair(app.saves)
            are_the_same = self.is_between_two and pair.by_side(self.side) == self.names()
            analyser.review_past_game(
                match, settings, self._saved_names(), pair if are_the_same else None, parent
            )


def with_result(saved: "Document") -> "Document":
    """For a game that was saved with its moves alone."""
    try:
        game = settings_of(saved).game
        return dict(saved, result=Match(game, parse_cells(game, str(saved.get("moves")))).result)
    except ValueError:
        return saved


def rows_of(
    app: "App", games: "list[PastGame]", first: int
) -> "Generator[None, None, list[GameRow]]":
    """They are numbered from `first`."""
    rows = []
    for number, game in enumerate(games, first):
        rows.append(game.row(app, number))
        yield
    return rows
