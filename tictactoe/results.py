"""What the library gives back. Each prints as the command line shows it."""

from collections import Counter
from dataclasses import dataclass, field

from engine.bots.arena import Bout
from engine.bots.board import Board, board_of
from engine.bots.findings import Findings
from engine.bots.forfeit import Forfeit
from engine.bots.standings import Score, Standings, csv_lines
from engine.rules import format_moves
from engine.rules.match import Match

from .terminal import columns, one_line

_MOST_IN_FULL = 10  # players, for a table with every pair's wins, draws and losses


@dataclass(frozen=True)
class Game:
    x: str
    o: str
    result: str  # X, O or draw
    board: Board  # as it ended
    forfeit: str | None = None  # why the side to move lost, if it did not play on
    opening: tuple[str, ...] = ()  # the first moves, if an arena gave them

    def __str__(self) -> str:
        verdict = {"X": f"{self.x} wins as X", "O": f"{self.o} wins as O"}.get(
            self.result, "A draw"
        )
        cause = f", as the other forfeited: {self.forfeit}" if self.forfeit else ""
        return f"{self.board}\n{one_line(verdict + cause)}"

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


@dataclass(frozen=True)
class Audit:
    verdict: str  # proven, beaten, broken or not proven
    losing_lines: dict[str, int] | None  # as X and as O. A broken player has no count
    shortest: dict[str, list[Board]] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Row:
    """A player with no game that counts has no place, rating or margin."""

    place: int | None
    name: str
    rating: int | None
    margin: int | None
    score: float  # from 0 to 1
    won: int
    drawn: int
    lost: int
    distinct: int  # how many of its games differ


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    not_running: dict[str, str]  # the cause, by name
    seed: int
    played: int  # games, which are fewer than were planned if it was stopped
    _names: list[str] = field(repr=False)
    _bouts: list[Bout] = field(repr=False, compare=False)
    text: str = field(repr=False)

    @property
    def games(self) -> list[Game]:
        return [game_of(self._names, bout) for bout in self._bouts]

    def csv(self) -> str:
        return "".join(csv_lines(self._names, self._bouts))

    def __str__(self) -> str:
        return self.text


def described(forfeit: Forfeit) -> str:
    return one_line(f"{forfeit.cause()}: {forfeit.code}" if forfeit.code else forfeit.cause())


def _after(match: Match, forfeit: Forfeit) -> str:
    return f"After {format_moves(match.game, match.moves, ' ') or 'no moves'}, {described(forfeit)}"


def game_of(names: list[str], bout: Bout) -> Game:
    x, o = (names[bout.players[side]] for side in "XO")
    forfeit = described(bout.forfeit) if bout.forfeit else None
    board = board_of(bout.match)
    return Game(x, o, bout.result or "", board, forfeit, board.history[: bout.match.set_up])


def audit_of(findings: Findings) -> Audit:
    if findings.fault:
        forfeit, match = findings.fault
        cause = _after(match, forfeit) if match else described(forfeit)
        text = f"{findings.verdict()} {cause[0].upper()}{cause[1:]}"
        return Audit(findings.outcome, None, {"X": [], "O": []}, text)
    lines, shortest = [], {}
    for seat in "XO":
        shortest[seat] = [board_of(match) for match in findings.lines[seat]]
        lines.append(f"As {seat}: {findings.count(seat)}")
        lines += ["  " + " ".join(board.history) for board in shortest[seat]]
        if findings.counts[seat] > len(shortest[seat]):
            lines.append("  ...")
    lines.append(one_line(f"{findings.verdict()} {findings.basis()}"))
    return Audit(findings.outcome, dict(findings.counts), shortest, "\n".join(lines))


def table_of(
    names: list[str], bouts: list[Bout], total: int, seed: int, unfit: dict[str, str]
) -> Table:
    """`unfit` has the cause for each that was named, and could not be entered."""
    standings, rows = Standings(len(names), bouts), []
    for row in standings.rows:
        figures = (row.total.share, row.total.won, row.total.drawn, row.total.lost, row.distinct)
        rows.append(Row(row.place, names[row.player], row.rating, row.margin, *figures))
    apart = {
        names[player]: described(bout.forfeit)
        for player, bout in sorted(standings.apart.items())
        if bout.forfeit
    } | unfit
    paragraphs = [_grid(names, standings), _forfeits(names, bouts, standings)]
    if apart:
        paragraphs.append(["These do not run, and their games count for nobody:"])
        paragraphs[-1] += [
            f"  {one_line(name)}: {one_line(cause)}" for name, cause in apart.items()
        ]
    if len(bouts) < total:
        paragraphs.append([f"This is partial: it was stopped after {len(bouts)} of {total} games."])
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return Table(rows, apart, seed, len(bouts), names, bouts, text)


def _grid(names: list[str], standings: Standings) -> list[str]:
    """Each row has that player's wins, draws and losses against each other, or else its points."""

    def box(score: Score) -> str:
        return str(score) if len(standings.rows) <= _MOST_IN_FULL else f"{score.points:g}"

    places = [str(row.place or "-") for row in standings.rows]
    grid = [["#", "player", "rating", "+/-", "score", "W-D-L", "distinct", *places]]
    for place, row in zip(places, standings.rows):
        figures = [str(row.rating), str(row.margin), f"{row.total.share:.1%}"]
        line = [place, one_line(names[row.player]), *(figures if row.games else ["-"] * 3)]
        against = standings.against[row.player]
        boxes = ["." if rival is row else box(against[rival.player]) for rival in standings.rows]
        grid.append([*line, str(row.total), str(row.distinct), *boxes])
    return columns(grid, left=1) if standings.rows else []


def _forfeits(names: list[str], bouts: list[Bout], standings: Standings) -> list[str]:
    """For each player that runs and had any: how many, and the first."""
    counts, lines = Counter(bout.mover for bout in bouts if bout.forfeit), {}
    for bout in bouts:
        if bout.forfeit and bout.mover not in lines and bout.mover not in standings.apart:
            lines[bout.mover] = (
                f"{one_line(names[bout.mover])} forfeited {counts[bout.mover]} of its games. "
                + _after(bout.match, bout.forfeit)
            )
    return [lines[player] for player in sorted(lines)]
