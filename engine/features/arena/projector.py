"""The standings for a projector, beside a board that replays games as they end."""

from engine.app.effects import Sleep
from engine.app.tasks import Job
from engine.features.arena.bracket import points_text
from engine.features.arena.gradual import Gradual
from engine.features.arena.knockout import SIZE
from engine.features.arena.projected import Projected
from engine.rules.match import Match
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.screen import Screen
    from engine.app.view import View
    from engine.bots.arena import Bout
    from engine.features.arena import panels
    from engine.features.arena.director import Director
    from engine.features.arena.tournament import Tournament

_SMALL_MOVE_SECONDS, _BIG_MOVE_SECONDS, _END_SECONDS = 0.9, 0.5, 2.5
_MOST_IN_ONE_COLUMN, _MOST_IN_TWO = 12, 36


class Projector(Projected):
    view, is_quiet = "projector", True

    def __init__(self, director: "Director", parent: "Screen") -> None:
        super().__init__(director, parent)
        self.title = _("Standings")
        self._drawing, self._rows = Job(self.app.start), Gradual(self.app, 8)
        self._board: "panels.Leaderboard | None" = None
        self._leaders: "list[int]" = []
        self._recent: "list[int]" = []  # the players of the last games on the board

    def subtitle(self) -> str:
        tournament = self._director.tournament
        return tournament.game.title() + " · " + self._director.state() if tournament else ""

    def follow(self) -> None:
        director = self._director
        director.follow_saves()
        tournament = director.tournament
        if tournament:
            self._drawing.follow((tournament, director.edition), lambda: self._draw(tournament))
            self._rows.follow(len(self._board["rows"]) if self._board else 0)
            self.job.follow((tournament, self._is_live), lambda: self._show_games(tournament))
        elif not director.is_reading:
            self.app.navigation.back()
            self.app.screen.follow()
            self.app.notify(_("There is nothing to project yet. Run the arena first."))

    def fill(self, view: "View") -> None:
        super().fill(view)
        director, tournament = self._director, self._director.tournament
        is_finished = bool(tournament and tournament.is_finished)
        has_begun = tournament and tournament.knockout.get("players") == self._leaders
        view.panels["projector-tools"] = {
            "is_running": director.is_running,
            "can_go_on": director.can_go_on,
            "knockout": _("Back to the knockout") if has_begun else _("Start the knockout"),
            "has_knockout": len(self._leaders) > 1
            and bool(tournament and tournament.keys)
            and not director.runs_elsewhere,
            "knockout_style": "primary" if is_finished else "",
        }
        if self._board:
            board = view.panels["leaderboard"] = self._board.copy()
            board["rows"] = board["rows"][: self._rows.count]

    def on_stop(self) -> None:
        self._director.stop()

    @property
    def _is_live(self) -> bool:
        return self._director.is_running or self._director.runs_elsewhere

    async def _draw(self, tournament: "Tournament") -> None:
        await Sleep(0)
        ranking = tournament.ranking()
        self._leaders = [each.player for each in ranking[:SIZE]]
        await Sleep(0)
        count, apart = len(tournament.names), tournament.tally.apart
        columns = 1 if count <= _MOST_IN_ONE_COLUMN else 2 if count <= _MOST_IN_TWO else 3
        depth = -(-count // columns)
        ranked = {each.player: each for each in ranking}
        order = [each.player for each in ranking]
        order += [n for n in range(count) if n not in ranked and n not in apart] + sorted(apart)
        rows: "list[panels.Leader]" = []
        # A row stays its player's, so that it can be seen to move. `order` is for a screen reader.
        for player, name in enumerate(tournament.names):
            slot, each = order.index(player), ranked.get(player)
            if not each:
                score = "–" if player in apart else ""
            elif tournament.is_finished:
                score = points_text(each.score.points)
            else:
                score = _("{share}%", share=round(100 * each.score.share))
            rows.append(
                {
                    "id": f"leader-{player}",
                    "place": str(each.place) if each else "",
                    "name": name,
                    "score": score,
                    "state": "apart" if player in apart else "top" if each and slot < SIZE else "",
                    "slot": slot,
                    "column": slot // depth,
                }
            )
        await Sleep(0)  # painting it is a task's worth
        self._board = {
            "rows": rows,
            "order": " ".join([f"leader-{player}" for player in order]),
            "count": count,
            "columns": columns,
            "depth": depth,
            "key": _("Points: 1 for a win, ½ for a draw")
            if tournament.is_finished
            else _("Share of the points so far"),
            "has_apart": bool(apart),
        }

    async def _show_games(self, tournament: "Tournament") -> None:
        """While play goes on, one after another. After that, one between the leaders."""
        self._put(Match(tournament.game), {})
        await self._director.field.load()
        while self._is_live:
            bout = self._pick(tournament, tournament.latest[::-1])
            if bout:
                await self._replay(tournament, bout)
            await Sleep(_END_SECONDS if bout else _BIG_MOVE_SECONDS)
        leaders = sorted([each.player for each in tournament.ranking()[:2]])
        place = tournament.schedule.place_of(*leaders) if len(leaders) == 2 else 0
        self._recent = []
        bout = self._pick(tournament, tournament.records[place : place + 2] + tournament.latest)
        if bout:
            await self._replay(tournament, bout)

    def _pick(self, tournament: "Tournament", records: "list[str]") -> "Bout | None":
        """If it can, one with new faces that was played out. None that gives a champion away."""
        best, least = "", 99
        for record in [record for record in records if record]:
            played = tournament.read(record)
            loser = [tournament.names[played.loser]] if played.loser >= 0 else []
            flaws = (
                self._recent.count(played.x) + self._recent.count(played.o) + bool(played.forfeit)
            )
            if (
                flaws < least
                and len(played.moves) > played.set_up + 1
                and not self._director.champions_named(loser)
            ):
                best, least = record, flaws
        return tournament.bout_of(best) if best else None

    async def _replay(self, tournament: "Tournament", bout: "Bout") -> None:
        self._recent = self._recent[-6:] + list(bout.players.values())
        names, match = tournament.names_in(bout), bout.match.first(0)
        pause = _SMALL_MOVE_SECONDS if match.game.is_small else _BIG_MOVE_SECONDS
        self._put(match, names)
        for cell in bout.match.moves[match.set_up :]:
            await Sleep(pause)
            self._put(self.match.played(cell), names)
        if bout.forfeit:
            await Sleep(pause)
            self._put(self.match, names, has_forfeited=True)
