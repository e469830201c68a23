"""The table that a round robin's games make, and their CSV."""

from engine.bots.arena import Bout
from engine.rating import glicko2
from engine.rules.game import other_side
from engine.rules.notation import format_moves
from engine.spreadsheet import csv_line, kept_as_text


class Score:
    def __init__(self) -> None:
        self.won = self.drawn = self.lost = 0

    @property
    def share(self) -> float:
        return (self.won + self.drawn / 2) / max(self.won + self.drawn + self.lost, 1)

    def add(self, score: float) -> None:
        self.won += score == 1
        self.drawn += score == 0.5
        self.lost += score == 0

    def __str__(self) -> str:
        return f"{self.won}-{self.drawn}-{self.lost}"


class Standings:
    """Of the games that have ended. Two rounds, a game in each seat, make a period of Glicko-2."""

    def __init__(self, players: int, bouts: "list[Bout]") -> None:
        everyone = range(players)
        self.totals = [Score() for _player in everyone]
        self.against = [[Score() for _rival in everyone] for _player in everyone]
        self.ratings = [glicko2.UNRATED] * players
        periods: "dict[int, list[list[tuple[int, float]]]]" = {}
        for bout in [bout for bout in bouts if bout.result]:
            if bout.number // 2 not in periods:
                periods[bout.number // 2] = [[] for _player in everyone]
            for side, player in bout.players.items():
                rival, score = bout.players[other_side(side)], bout.score_of(player)
                self.totals[player].add(score)
                self.against[player][rival].add(score)
                periods[bout.number // 2][player].append((rival, score))
        for number in sorted(periods):
            before = self.ratings
            self.ratings = [
                glicko2.update(rating, [(before[rival], score) for rival, score in games])
                for rating, games in zip(before, periods[number])
            ]

    def order(self) -> "list[int]":
        """By score, and then by rating."""
        keys = [(-total.share, -self.ratings[n][0], n) for n, total in enumerate(self.totals)]
        return [key[2] for key in sorted(keys)]


def csv_lines(names: "list[str]", bouts: "list[Bout]") -> "list[str]":
    lines, cells = [csv_line(["x", "o", "result", "moves"])], [kept_as_text(n) for n in names]
    for bout in [bout for bout in bouts if bout.result]:
        moves = format_moves(bout.match.game, bout.match.moves, " ")
        row = [cells[bout.players["X"]], cells[bout.players["O"]], bout.result or "", moves]
        lines.append(csv_line(row))
    return lines
