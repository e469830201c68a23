"""How a bot did in its checks, as figures and in words."""

from engine.bots import checks
from engine.bots.findings import Findings
from engine.bots.forfeit import read_forfeit
from engine.documents import is_whole
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.spreadsheet import csv_line, kept_as_text
from engine.text import N_, _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from engine.rules.game import Game

# The scores of a bot that always forfeits, of one that can lose, and of one that cannot.
_FORFEITS, _CAN_LOSE, _CANNOT_LOSE = (0, 19), (20, 89), (90, 100)
_BASES = {
    "all": N_("Each check was tried on every position where it applies."),
    "sample": N_("This game is too big to try in full, so every bot gets the same sample of it."),
    "some": N_("It was too slow to be tried on more than a sample of the positions."),
    "games": N_("Its moves depend on its earlier ones, so it was tried in whole games only."),
}


class Failure:
    """A board on which a check failed, where the bot is to move, or a game that it lost as `side`.

    There is a `forfeit`, or the move that it `played` and a `better` one, or else that lost game.
    With no `match`, its file did not load or the board is not known.
    """

    def __init__(self, game: "Game", data: "Any") -> None:
        moves = data.get("moves")
        self.match = None if moves is None else Match(game, [int(cell) for cell in moves])
        self.forfeit = read_forfeit(data["forfeit"]) if "forfeit" in data else None
        self.played: "int | None" = None
        self.better: "int | None" = None
        self.side = self.match.turn if self.match else "X"
        self.is_met = data.get("is_met") is not False
        if self.forfeit:
            return
        if not self.match:
            raise ValueError
        if "played" in data:
            legal = self.match.legal_moves()
            self.played, self.better = (legal[legal.index(data[n])] for n in ("played", "better"))
        else:
            self.side = other_side(self.match.result or "")


class Check:
    """In a match against a level, `passed` and `tried` count half points."""

    def __init__(self, game: "Game", key: str, data: "Any") -> None:
        self.game, self.key = game, key
        self._passed, self._tried = data.get("passed", 0), data.get("tried", 0)
        if not (is_whole(self._tried, 0, 10**6) and is_whole(self._passed, 0, self._tried)):
            raise ValueError
        self.failure = Failure(game, data["failure"]) if "failure" in data else None
        self.is_tried = bool(self._tried or self.failure)
        needed = 2 * checks.POINTS_NEEDED[key] if key in checks.LEVELS else self._tried
        self.is_passed = self.is_tried and self._passed >= needed and not self.failure
        self.share: int = 100 if self.is_passed else min(100 * self._passed // max(needed, 1), 99)

    def title(self) -> str:
        return checks.title_of(self.game, self.key)

    def tally(self) -> str:
        """What its share is of."""
        if not self._tried:
            return "" if self.failure else _("Not tried")
        if self.key in checks.LEVELS:
            return _(
                "Points from {games} games: {points}. It needs {needed}.",
                points=self._passed / 2,
                games=self._tried // 2,
                needed=checks.POINTS_NEEDED[self.key],
            )
        if self.is_passed and self.key == "unbeatable":
            return _("No losing line was found")
        if self.failure and self._passed == self._tried:
            return _("It slips only now and then")
        return ngettext(
            "Passed in {passed} of {count} position",
            "Passed in {passed} of {count} positions",
            self._tried,
            passed=self._passed,
        )

    def problem(self) -> str:
        """What went wrong on its failure's board."""
        failure, game = self.failure, self.game
        if not failure:
            return ""
        if failure.forfeit:
            return sentence(failure.forfeit.cause())
        if failure.played is None or failure.better is None:
            return _("It lost this game as {side}.", side=failure.side)
        played, better = cell_name(game, failure.played), cell_name(game, failure.better)
        return checks.mistake_in(game, self.key, played, better, other_side(failure.side))

    def advice(self) -> str:
        """What to do next."""
        failure = self.failure
        if self.is_passed or not self.is_tried:
            return ""
        if failure and failure.forfeit:
            advice = checks.advice_on(self.game, failure.forfeit)
        else:
            advice = checks.advice_for(self.game, self.key)
        if failure and not failure.is_met and checks.is_audited(self.game):
            unmet = _("Its own moves may never lead here, but it should cope with any board.")
            return paragraph(unmet, advice)
        return advice


class Marks:
    """`data` can be stored as JSON. It comes from beside a bot's code, so this raises ValueError if
    it is not sound.

    `counted` is always the keys of the checks that count, as from `checks.counted_in`.
    """

    def __init__(self, game: "Game", data: "Any") -> None:
        self.game, self.data = game, data
        try:
            self.findings = Findings(game, data["audit"]) if data.get("audit") else None
            if "fault" in data:
                runs = {"failure": {"forfeit": data["fault"]}}
                data = {"checks": {"runs": runs}, "games": 1, "forfeited": 1}
            found = data["checks"]
            self.checks = [Check(game, key, found.get(key, {})) for key in checks.checks_of(game)]
            self._basis = _BASES[data["basis"]] if "basis" in data else ""
            self._slower_wins = int(data.get("slower_wins", 0))
            self._games, self.forfeited = data["games"], data["forfeited"]
            if not (is_whole(self._games, 0, 10**6) and is_whole(self.forfeited, 0, self._games)):
                raise ValueError
        except (KeyError, TypeError, AttributeError, IndexError, OverflowError, ValueError):
            raise ValueError(_("it crashed")) from None

    def next_check(self, counted: "list[str]") -> "Check | None":
        """The first that it has yet to pass."""
        waiting = [each for each in self.checks if each.key in counted and not each.is_passed]
        return waiting[0] if waiting else None

    def score(self, counted: "list[str]") -> int:
        """From 0 to 100. docs/classes.md gives the reasons."""
        if not self.next_check(counted):
            return 100
        own = [each for each in self.checks if each.key in counted]
        if "unbeatable" not in counted:
            band = _CAN_LOSE[0], 100
        else:
            band = _CANNOT_LOSE if own[-1].is_passed else _CAN_LOSE
        shares = [each.share for each in own[len(checks.BASICS) :] or own]
        earned = sum([share * share for share in shares]) // len(shares)
        usual, least = [low + (high - low) * earned // 10_000 for low, high in (band, _FORFEITS)]
        games = max(self._games, 1)
        return min(least + (usual - least) * (games - self.forfeited) ** 2 // games**2, 99)

    def forfeits(self) -> str:
        """Why its score is lower than its shares."""
        if not self.forfeited or self._games == 1:
            return ""
        text = N_("It forfeited {n} of {total} test games, which lowers its score.")
        return _(text, n=self.forfeited, total=self._games)

    def basis(self) -> str:
        """What it was tried on."""
        slower = ngettext(
            "In {count} position it chose a slower win, which counts.",
            "In {count} positions it chose a slower win, which counts.",
            self._slower_wins,
        )
        takes_wins = any(each.key == "wins" and each.is_passed for each in self.checks)
        basis = _(self._basis) if self._basis else ""
        return paragraph(self.forfeits(), basis, slower if takes_wins and self._slower_wins else "")

    def note(self, counted: "list[str]") -> str:
        """For a teacher: the first thing that is wrong, and any doubt about the figures."""
        check, failed = self.next_check(counted), ""
        if check:
            problem = check.tally() if check.key in checks.LEVELS else check.problem()
            text = N_("Fails “{check}”: {problem}")
            failed = _(text, check=check.title(), problem=sentence(problem or check.tally()))
        is_in_doubt = self._basis in (_BASES["some"], _BASES["games"]) and not self.forfeited
        return paragraph(failed, self.forfeits(), _(self._basis) if is_in_doubt else "")


class Row:
    """A student's. With no marks, `cause` says why the hand-in could not be used, and it scores 0.
    With neither, it has yet to be marked."""

    def __init__(self, name: str, source: str, marks: "Marks | None", cause: str) -> None:
        self.name, self.source, self.marks, self.cause = name, source, marks, cause


def mark_sheet(rows: "list[Row]", counted: "list[str]") -> "Iterator[list[str]]":
    """Its head, and then the cells of each row."""
    yield ["name"] + counted + ["score", "note"]
    uses: "dict[str, int]" = {}
    for row in rows:
        uses[row.name] = uses.get(row.name, 0) + 1
    for row in rows:
        marks, cause = row.marks, row.cause
        if marks:
            shares = [each.share for each in marks.checks if each.key in counted]
            figures, note = [str(n) for n in shares + [marks.score(counted)]], marks.note(counted)
        else:
            figures = ["0" if cause else ""] * (len(counted) + 1)
            note = sentence(cause or _("Not marked yet"))
        if uses[row.name] > 1:  # the end of a path is the same in the page and on the command line
            note = paragraph(note, _("From {path}", path="/".join(row.source.split("/")[-2:])))
        yield [row.name] + figures + [" ".join(note.split())]


def csv_lines(rows: "list[Row]", counted: "list[str]") -> "Iterator[str]":
    for cells in mark_sheet(rows, counted):
        yield csv_line([kept_as_text(cells[0])] + cells[1:-1] + [kept_as_text(cells[-1])])
