"""One round robin's games, and the ranking that they make.

There may be thousands, which the page could neither hold nor save as matches. So each is a short
text, its record, which docs/formats.md describes.
"""

from engine.bots.arena import Bout, Schedule
from engine.bots.forfeit import Forfeit
from engine.bots.standings import Score, Tally
from engine.chance import Chance
from engine.rules.game import DRAW, MoveError, other_side
from engine.rules.match import Match
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.documents import Document

MAX_PLAYERS = 64
MAX_GAMES = MAX_PLAYERS * (MAX_PLAYERS - 1)
_ZERO = 40  # the code of the letter that stands for player 0, or square 0
_END_OF_OPENING = "#"
_RESULTS = {"X": "X", "O": "O", "=": DRAW}
_FORFEITS_ROOM = 120_000  # characters, shared equally among the players


class Played:
    """A record, read. Raises ValueError, KeyError or IndexError. Its moves are not yet checked."""

    def __init__(self, record: str, forfeits: "list[Forfeit]") -> None:
        game, _sign, number = record.partition("!")
        opening, _sign, rest = game[3:].rpartition(_END_OF_OPENING)
        self.result, self.moves, self.set_up = _RESULTS[game[0]], opening + rest, len(opening)
        self.x, self.o = ord(game[1]) - _ZERO, ord(game[2]) - _ZERO
        self.forfeit = forfeits[int(number)] if number else None
        self.loser = {"X": self.o, "O": self.x}.get(self.result, -1)


class Ranked:
    def __init__(self, player: int, score: Score) -> None:
        self.player, self.score = player, score
        self.place = 0  # from 1, and shared by those that are level


class Tournament:
    """`keys` are the entrants', which results from before they were saved do not have."""

    def __init__(self, schedule: Schedule, names: "list[str]", keys: "list[str]") -> None:
        self.schedule, self.game, self.names, self.keys = schedule, schedule.game, names, keys
        self.records = [""] * schedule.total  # in the schedule's order, and empty until played
        self.forfeits: "list[Forfeit]" = []
        self.tally, self.count = Tally(len(names)), 0
        self.latest: "list[str]" = []  # the last few records to come
        self.knockout: "Document" = {}  # as it is saved
        self._lots = Chance(schedule.seed).shuffled(range(len(names)))
        self._spent = [0] * len(names)  # of each one's room for forfeits
        self._numbers: "dict[object, int]" = {}  # of each forfeit, by what it says

    @property
    def is_finished(self) -> bool:
        return self.count == len(self.records)

    def title(self) -> str:
        openings = " · " + _("Balanced openings") if self.schedule.is_balanced else ""
        return self.game.title() + openings

    def read(self, record: str) -> Played:
        return Played(record, self.forfeits)

    def add(self, place: int, record: str) -> None:
        """A game that is played again, as the first of a stopped match are, counts once."""
        if self.records[place]:
            return
        played = self.read(record)
        if min(played.x, played.o) < 0 or max(played.x, played.o) >= len(self.names):
            raise ValueError(record)
        is_forfeit = bool(played.forfeit)
        self.tally.add(played.x, played.o, played.result, played.moves, is_forfeit, played.set_up)
        self.records[place], self.count = record, self.count + 1
        self.latest = self.latest[-15:] + [record]

    def record_of(self, bout: Bout) -> str:
        numbers = (bout.players["X"], bout.players["O"]) + bout.match.moves
        letters = [chr(_ZERO + number) for number in numbers]
        if bout.match.set_up:
            letters.insert(2 + bout.match.set_up, _END_OF_OPENING)
        record = ("=" if bout.result == DRAW else str(bout.result)) + "".join(letters)
        return record + (f"!{self._number_of(bout.forfeit, bout.mover)}" if bout.forfeit else "")

    def bout_of(self, record: str) -> "Bout | None":
        """None if the record is damaged."""
        played = self.read(record)
        bout = Bout(self.game, played.x, played.o, 0)
        try:
            moves = [ord(letter) - _ZERO for letter in played.moves]
            bout.match = Match(self.game, moves, played.set_up)
        except MoveError:
            return None
        bout.forfeit = played.forfeit
        return bout if bout.result == played.result else None

    def names_in(self, bout: Bout) -> "dict[str, str]":
        return {side: self.names[player] for side, player in bout.players.items()}

    def loser_of(self, bout: Bout) -> str:
        is_won = bout.result and bout.result != DRAW
        return self.names_in(bout)[other_side(str(bout.result))] if is_won else ""

    def ranking(self) -> "list[Ranked]":
        """Those with a game that counts, by their share of the points, which is fair at any stage
        since each meets its rivals in a random order. Then by their share of wins, and by lot."""
        keyed = []
        for lot, player in enumerate(self._lots):
            score = self.tally.total(player)
            if score.games:
                keyed.append((-score.share, -score.won / score.games, lot, Ranked(player, score)))
        ranking = [each[-1] for each in sorted(keyed)]
        for index, each in enumerate(ranking):
            is_level = index and each.score.share == ranking[index - 1].score.share
            each.place = ranking[index - 1].place if is_level else index + 1
        return ranking

    def _number_of(self, forfeit: Forfeit, player: int) -> int:
        """A bot that fails in ever new words has them left out in the end, or they would fill the
        storage."""
        if tuple(forfeit.data()) not in self._numbers:
            self._spent[player] += len(forfeit.detail) + len(forfeit.code) + 20
            if self._spent[player] > _FORFEITS_ROOM // len(self.names):
                forfeit = Forfeit(forfeit.kind, "…", forfeit.line)
        said = tuple(forfeit.data())
        if said not in self._numbers:
            self._numbers[said] = len(self.forfeits)
            self.forfeits.append(Forfeit(forfeit.kind, forfeit.detail, forfeit.line, forfeit.code))
        return self._numbers[said]
