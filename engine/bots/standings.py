"""The table that a round robin's games make, and their CSV."""

from engine.rating import bradley_terry
from engine.rules.game import DRAW
from engine.rules.notation import format_moves
from engine.spreadsheet import csv_line, kept_as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Generator, Iterable, Iterator

    from engine.bots.arena import Bout


class Score:
    def __init__(self) -> None:
        self.won = self.drawn = self.lost = 0
        self.distinct = 0  # of its games: those that differ in their rival, seat or moves

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2

    @property
    def share(self) -> float:
        return self.points / max(self.games, 1)

    def add(self, points: float, is_new: bool = True) -> None:
        self.distinct += int(is_new)
        if points == 1:
            self.won += 1
        elif points == 0:
            self.lost += 1
        else:
            self.drawn += 1

    def without(self, parts: "list[Score]") -> "Score":
        rest = Score()
        rest.won = self.won - sum([part.won for part in parts])
        rest.drawn = self.drawn - sum([part.drawn for part in parts])
        rest.lost = self.lost - sum([part.lost for part in parts])
        rest.distinct = self.distinct - sum([part.distinct for part in parts])
        return rest

    def __str__(self) -> str:
        return f"{self.won}-{self.drawn}-{self.lost}"


class Tally:
    """The scores, kept up as games end. Those of a player that does not run count for nobody."""

    def __init__(self, players: int) -> None:
        self._totals = [Score() for _player in range(players)]
        self._against: "list[dict[int, Score]]" = [{} for _player in range(players)]
        self._lines: "list[set[str]]" = [set() for _player in range(players)]  # as X
        self._have_moved: "set[int]" = set()
        self.apart: "set[int]" = set()  # those that have forfeited, and never made a legal move

    def add(
        self, x: int, o: int, result: str, moves: str, is_forfeit: bool, set_up: int = 0
    ) -> None:
        """`moves` has a letter for each, and the first `set_up` are those of an opening."""
        line = f"{o} {moves}"
        is_new = line not in self._lines[x]
        self._lines[x].add(line)
        points = 0.5 if result == DRAW else float(result == "X")
        for player, rival, scored in ((x, o, points), (o, x, 1 - points)):
            if rival not in self._against[player]:
                self._against[player][rival] = Score()
            self._against[player][rival].add(scored, is_new)
            self._totals[player].add(scored, is_new)
        for player in ((o, x) if set_up % 2 else (x, o))[: len(moves) - set_up]:
            self._have_moved.add(player)
            self.apart.discard(player)
        loser = o if result == "X" else x
        if is_forfeit and loser not in self._have_moved:
            self.apart.add(loser)

    def against(self, player: int, rival: int) -> Score:
        counts = player not in self.apart and rival not in self.apart
        return (self._against[player].get(rival) if counts else None) or Score()

    def total(self, player: int) -> Score:
        if player in self.apart:
            return Score()
        against = self._against[player]
        return self._totals[player].without([against[r] for r in self.apart if r in against])

    def ratings(self) -> "Generator[None, None, dict[int, tuple[int, int]]]":
        """With its margin at 95%, for each player that has a game that counts."""
        rated = [player for player in range(len(self._totals)) if self.total(player).games]
        pairings = []
        for index, player in enumerate(rated):
            for later in range(index + 1, len(rated)):
                score = self.against(player, rated[later])
                pairings.append((index, later, score.points, score.games, score.distinct))
            yield
        fit = (yield from bradley_terry.fit(len(rated), pairings)) if rated else []
        return {player: (round(each[0]), round(each[1])) for player, each in zip(rated, fit)}


class Row:
    """A player with no game that counts has no place, rating or margin."""

    def __init__(self, player: int, total: Score) -> None:
        self.player, self.total, self.distinct = player, total, total.distinct
        self.place: "int | None" = None  # from 1, and shared by those that are level
        self.rating: "int | None" = None
        self.margin: "int | None" = None  # either side of the rating, at 95%

    @property
    def games(self) -> int:
        return self.total.games


class Standings:
    """Of the games that have ended, in whatever order.

    `rows` has the players that run, the best first, and `against[a][b]` is a's score against b.
    `apart` has the first forfeited game of each player that does not run. Such a player's games
    count for nobody. `games` is how many do count, and `distinct` how many of those differ.
    """

    def __init__(self, players: int, bouts: "list[Bout]") -> None:
        tally, everyone = Tally(players), range(players)
        for bout in bouts:
            if bout.result:
                x, o = bout.players["X"], bout.players["O"]
                moves = "".join([chr(cell) for cell in bout.match.moves])
                tally.add(x, o, bout.result, moves, bout.forfeit is not None, bout.match.set_up)
        self.apart = not_running(bouts)
        self.against = [[tally.against(a, b) for b in everyone] for a in everyone]
        rows = [Row(player, tally.total(player)) for player in everyone]
        rated = [row for row in rows if row.games]
        self.games = sum([row.games for row in rated]) // 2
        self.distinct = sum([row.distinct for row in rated]) // 2
        fitting = tally.ratings()
        try:
            while True:
                next(fitting)
        except StopIteration as end:
            for row in rated:
                row.rating, row.margin = end.value[row.player]
        met = {self.against[a.player][b.player].games for a in rated for b in rated if a is not b}
        unrated = [row for row in rows if not row.games and row.player not in self.apart]
        self.rows = _placed(rated, len(met) == 1) + unrated


def _placed(rows: "list[Row]", is_even: bool) -> "list[Row]":
    """Scores compare only if every pair has played equally often. Then the ratings are in the same
    order, but may be rounded to the same number."""
    merits = [row.total.points if is_even else row.rating or 0 for row in rows]
    for row, merit in zip(rows, merits):
        row.place = 1 + len([other for other in merits if other > merit])
    return sorted(rows, key=lambda row: (row.place, row.player))


def not_running(bouts: "list[Bout]") -> "dict[int, Bout]":
    """The players that have forfeited and never made a legal move, each with its first forfeit."""
    forfeits: "dict[int, Bout]" = {}
    have_moved = set()
    for bout in bouts:
        if bout.match.has_moved("X"):
            have_moved.add(bout.players["X"])
        if bout.match.has_moved("O"):
            have_moved.add(bout.players["O"])
        if bout.forfeit and bout.mover not in forfeits:
            forfeits[bout.mover] = bout
    return {player: bout for player, bout in forfeits.items() if player not in have_moved}


def csv_lines(names: "list[str]", bouts: "list[Bout]") -> "Iterator[str]":
    has_openings = any(bout.match.set_up for bout in bouts)
    return csv_lines_of(names, bouts, not_running(bouts), has_openings)


def csv_lines_of(
    names: "list[str]", bouts: "Iterable[Bout]", apart: "Container[int]", has_openings: bool
) -> "Iterator[str]":
    """For a caller that knows who does not run, and so need not hold every game at once."""
    columns = ["x", "o", "result", "moves", "forfeit", "cause"]
    yield csv_line(columns + ["opening"] if has_openings else columns)
    cells = [kept_as_text(name) for name in names]
    for bout in bouts:
        if not bout.result:
            continue
        x, o = bout.players["X"], bout.players["O"]
        result = "" if x in apart and o in apart else bout.result
        row = [cells[x], cells[o], result, format_moves(bout.match.game, bout.match.moves, " ")]
        if bout.forfeit:
            cause = " ".join(bout.forfeit.cause().split())  # a game keeps to one line
            row += [cells[bout.mover], kept_as_text(cause)]
        else:
            row += ["", ""]
        if has_openings:
            row.append(format_moves(bout.match.game, bout.match.first(0).moves, " "))
        yield csv_line(row)
