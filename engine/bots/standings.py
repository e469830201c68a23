"""The table that a round robin's games make, and their CSV."""

from engine.rating import bradley_terry
from engine.rules.notation import format_moves
from engine.spreadsheet import csv_line, kept_as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.bots.arena import Bout


class Score:
    def __init__(self) -> None:
        self.won = self.drawn = self.lost = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2

    @property
    def share(self) -> float:
        return self.points / max(self.games, 1)

    def add(self, points: float) -> None:
        if points == 1:
            self.won += 1
        elif points == 0:
            self.lost += 1
        else:
            self.drawn += 1

    def __str__(self) -> str:
        return f"{self.won}-{self.drawn}-{self.lost}"


class Row:
    """A player with no game that counts has no place, rating or margin."""

    def __init__(self, player: int) -> None:
        self.player, self.total = player, Score()
        self.distinct = 0  # of its games: those that differ in their rival, seat or moves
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
        self._players = players
        for _pause in self.work_out(bouts):
            pass

    def work_out(self, bouts: "list[Bout]") -> "Generator[None, None, None]":
        """For the page, which starts with no games and has this count them in slices."""
        self.apart = not_running(bouts)
        rows = [Row(player) for player in range(self._players)]
        self.against: "list[list[Score]]" = []
        for _row in rows:
            self.against.append([Score() for _rival in rows])
            yield
        lines: "list[dict[int, set[bytes]]]" = [{} for _row in rows]  # by X, and then by O
        for bout in bouts:
            x, o = bout.players["X"], bout.players["O"]
            if bout.result and x not in self.apart and o not in self.apart:
                points = bout.score_of(x)
                for player, rival, scored in ((x, o, points), (o, x, 1 - points)):
                    rows[player].total.add(scored)
                    self.against[player][rival].add(scored)
                lines[x].setdefault(o, set()).add(bytes(bout.match.moves))
            yield
        rated, pairings = [row for row in rows if row.games], []
        for index, row in enumerate(rated):
            for later, other in enumerate(rated[index + 1 :], index + 1):
                a, b = row.player, other.player
                score = self.against[a][b]
                distinct = len(lines[a].get(b, ())) + len(lines[b].get(a, ()))
                row.distinct += distinct
                other.distinct += distinct
                pairings.append((index, later, score.points, score.games, distinct))
            yield
        self.games = sum([row.games for row in rated]) // 2
        self.distinct = sum([row.distinct for row in rated]) // 2
        if rated:
            ratings = yield from bradley_terry.fit(len(rated), pairings)
            for row, (rating, margin) in zip(rated, ratings):
                row.rating, row.margin = round(rating), round(margin)
        is_even = len({games for _a, _b, _points, games, _distinct in pairings}) == 1
        unrated = [row for row in rows if not row.games and row.player not in self.apart]
        self.rows = _placed(rated, is_even) + unrated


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
    yield csv_line(["x", "o", "result", "moves", "forfeit", "cause"])
    apart, cells = not_running(bouts), [kept_as_text(name) for name in names]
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
        yield csv_line(row)
