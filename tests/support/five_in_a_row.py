"""Gomoku's threats from their definitions, on a plain grid that shares no code with the engine."""

WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))
# Between the levels.
GAMES = (
    "h8 h9 g9 i7 f8 g8 e7 h10 g7 f7 i10 i6 i5 h6 f6 i9 g5 h4 e5 d4 f5 h5 c5 d6 d5",
    "h8 h10 i9 j10 g9 h9 g10 g8 f7 i7 h11 f9 f6 i10 h7 j8 j11 l10 k10 k9 h6 m11",
    "h8 f8 g7 f6 e7 h7 g8 f7 f9 g6 f5 d9 e8 d6 e6 e5 d7 c6 c8 g4 b9",
)


def square(cell):
    return divmod(cell, 15)


class Grid:
    """Either side may move next, so that a threat can be tried as if the other had passed."""

    def __init__(self, marks):
        self.marks = marks

    @classmethod
    def of(cls, match):
        return cls({square(cell): "XO"[n % 2] for n, cell in enumerate(match.moves)})

    def put(self, at, side):
        assert at not in self.marks
        return Grid({**self.marks, at: side})

    def along(self, at, way):
        """The empty squares that share a row of five with it."""
        line = [(at[0] + n * way[0], at[1] + n * way[1]) for n in range(-4, 5)]
        return [s for s in line if s not in self.marks and 0 <= s[0] < 15 and 0 <= s[1] < 15]

    def near(self, side):
        own = [at for at in self.marks if self.marks[at] == side]
        line = {s for at in own for way in WAYS for s in self.along(at, way)}
        return sorted(line)

    def makes_five(self, at, side, ways=WAYS):
        for down, across in ways:
            length = 1
            for sign in (1, -1):
                n = sign
                while self.marks.get((at[0] + n * down, at[1] + n * across)) == side:
                    length, n = length + 1, n + sign
            if length >= 5:
                return True
        return False

    def fives(self, side):
        return [at for at in self.near(side) if self.makes_five(at, side)]

    def fives_by(self, at, side, ways=WAYS):
        """Where it could make five, along a line through a mark there."""
        after = self.put(at, side)
        return {s for w in ways for s in after.along(at, w) if after.makes_five(s, side, [w])}

    def makes_open_four(self, at, side, way):
        ends = sorted(self.fives_by(at, side, [way]))
        return len(ends) == 2 and ends[1] == (ends[0][0] + 5 * way[0], ends[0][1] + 5 * way[1])

    def has_open_three(self, side):
        return any(self.makes_open_four(at, side, way) for at in self.near(side) for way in WAYS)

    def open_threes_by(self, at, side, ways=WAYS):
        after = self.put(at, side)
        return sum(
            any(
                after.makes_open_four(s, side, way) and not self.makes_open_four(s, side, way)
                for s in after.along(at, way)
            )
            for way in ways
        )

    def lines_built_by(self, at, side):
        """Those that one more move would make an open three."""
        after = self.put(at, side)
        return sum(
            any(
                after.open_threes_by(s, side, [way]) > self.open_threes_by(s, side, [way])
                for s in after.along(at, way)
            )
            for way in WAYS
        )

    def wins_by_fours(self, run, side, more=0):
        """By those fours, and then at most so many `more`, whatever the other side does."""
        other = "O" if side == "X" else "X"
        if not run:
            fours = [at for at in self.near(side) if more and self.fives_by(at, side)]
            return any(self.wins_by_fours([at], side, more - 1) for at in fours)
        if run[0] in self.marks:
            return False
        ways, after = self.fives_by(run[0], side), self.put(run[0], side)
        if not ways or after.fives(other):
            return False
        return len(ways) > 1 or after.put(*ways, other).wins_by_fours(run[1:], side, more)

    def is_four_three(self, at, side):
        return self.open_threes_by(at, side) > 0 and self.wins_by_fours([at], side, 1)

    def is_double_threat(self, at, side):
        return at not in self.marks and (
            len(self.fives_by(at, side)) > 1
            or self.is_four_three(at, side)
            or self.open_threes_by(at, side) > 1
        )
