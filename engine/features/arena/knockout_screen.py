"""The knockout for a projector, a move at a time. Its games are played ahead, out of sight."""

from engine.app.board.speech import describe_move
from engine.app.effects import Celebrate, Focus, Sleep
from engine.app.tasks import Job
from engine.app.view import Memo
from engine.app.workers import WorkerError
from engine.features.arena.bracket import bracket_of, heading_of, name_of, note_on
from engine.features.arena.knockout import Knockout, kept_knockout
from engine.features.arena.lanes import Rest
from engine.features.arena.projected import Projected
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.screen import Screen
    from engine.app.view import View
    from engine.features.arena import panels
    from engine.features.arena.director import Director

_MOVE_SECONDS, _PAUSE_SECONDS = 1.0, 3.5


class KnockoutScreen(Projected):
    """Opened by its address, it runs no bot until Next is pressed."""

    view = "knockout"

    def __init__(self, director: "Director", parent: "Screen") -> None:
        super().__init__(director, parent)
        self.title = _("Knockout")
        self._knockout: "Knockout | None" = None
        self._kept: object = None  # the saved form that it was read from, or last gave
        self._autoplay = Job(self.app.start)
        self._is_waiting = self._plays_itself = False
        self._panel = Memo()

    def begin(self, knockout: Knockout) -> None:
        self._knockout = knockout
        self._moved()
        self._play_ahead()

    def subtitle(self) -> str:
        return heading_of(self._knockout) if self._knockout else ""

    def status(self) -> str:
        knockout = self._knockout
        if self._is_waiting or not knockout:
            return _("Loading…")
        if not knockout.step.is_verdict:
            return super().status()
        name = name_of(knockout, knockout.tie.winner())
        if knockout.is_over:
            return _("{name} is the champion!", name=name)
        return _("{name} goes through", name=name)

    def follow(self) -> None:
        director = self._director
        director.follow_saves()
        tournament, knockout = director.tournament, self._knockout
        if director.is_reading:
            return
        is_same = knockout and knockout.tournament is tournament
        if not (is_same and tournament and tournament.knockout == self._kept):
            self._read()
        knockout = self._knockout
        self._is_waiting = self._is_waiting and self.job.is_running
        is_due = knockout and self._plays_itself and not self._is_waiting
        self._autoplay.follow(knockout.place if knockout and is_due else None, self._next_soon)

    def fill(self, view: "View") -> None:
        super().fill(view)
        knockout = self._knockout
        if knockout:
            inputs = (knockout, knockout.place, self._plays_itself)
            view.panels["knockout"] = self._panel.get(inputs, lambda: self._describe(knockout))
            if knockout.step.is_verdict:
                view.outcome = "win"
                view.tone = "OX"[
                    knockout.tie.verdict()[0]
                ]  # the higher seed was O in the last game
                for seat in view.panels["projector"]["seats"]:
                    seat["is_lit"] = seat["side"] == view.tone

    def on_next(self) -> None:
        knockout = self._knockout
        if not knockout or knockout.is_over:
            self._plays_itself = False
        elif knockout.tie.bouts:
            knockout.forward()
            self._moved()
            if knockout.is_over:
                self._plays_itself = False
                self.app.emit(Celebrate("champion-confetti"))
        else:
            self._is_waiting = True
        self._play_ahead()

    def on_previous(self) -> None:
        self._plays_itself = self._is_waiting = False
        if self._knockout:
            self._knockout.back()
            self._moved()

    def on_skip(self) -> None:
        """To the end of the game on show."""
        knockout = self._knockout
        if knockout and knockout.tie.bouts and knockout.step.ended == knockout.step.game:
            while knockout.step.ended == knockout.step.game:
                knockout.forward()
            self._moved()
        else:
            self.on_next()

    def on_autoplay(self) -> None:
        self._plays_itself = not self._plays_itself
        if self._plays_itself:
            self.on_next()

    def on_place(self, cell: int) -> None:
        """A press on the board is Next, and leaves the keys to go on from there."""
        self.on_next()
        self.app.emit(Focus("knockout-next"))

    @property
    def _is_at_start(self) -> bool:
        """Of a game."""
        knockout = self._knockout
        assert knockout
        number = knockout.place[1]
        return not number or knockout.tie.steps[number - 1].game != knockout.step.game

    def _read(self) -> None:
        """As it is saved, after a reload or a change in another tab."""
        tournament = self._director.tournament
        self.job.cancel()
        try:
            self._knockout = kept_knockout(tournament) if tournament else None
        except ValueError:
            self._knockout = None
            self.app.saves.report_damage()
        if tournament and self._knockout:
            self._kept = tournament.knockout
            self._set_board(self._knockout)
        else:
            self.app.navigation.back()
            self.app.screen.follow()

    def _moved(self) -> None:
        knockout = self._knockout
        assert knockout
        self._keep(knockout)
        self._director.save_knockouts_place()
        self._set_board(knockout)
        step, names = knockout.step, self.names()
        if step.is_verdict or self._has_forfeited:
            self.app.say(sentence(self.status()), note_on(knockout))
        elif not self._is_at_start:
            self.app.say(describe_move(self.match, names), self.status())
        else:
            players = _("{x} (X) against {o} (O)", x=names["X"], o=names["O"])
            self.app.say(sentence(self.subtitle()), sentence(players), note_on(knockout))

    def _keep(self, knockout: Knockout) -> None:
        knockout.keep()
        self._kept = knockout.tournament.knockout

    def _set_board(self, knockout: Knockout) -> None:
        tie, step = knockout.tie, knockout.step
        bout = (tie.bouts or knockout.unplayed_games(tie))[step.game]
        has_ended = step.ended > step.game
        match = bout.match.first(step.moves)
        self._put(match, knockout.tournament.names_in(bout), has_ended and bool(bout.forfeit))
        if has_ended:
            self._director.note_shown(bout)

    def _describe(self, knockout: Knockout) -> "panels.Knockout":
        return {
            "rounds": bracket_of(knockout),
            "note": note_on(knockout),
            "champion": name_of(knockout, knockout.tie.winner()) if knockout.is_over else "",
            "is_at_start": knockout.place == (0, 0),
            "is_at_end": knockout.is_over,
            "plays_itself": self._plays_itself,
        }

    def _play_ahead(self) -> None:
        knockout = self._knockout
        if knockout and not (self.job.is_running or knockout.ties[-1].bouts):
            self.job.follow(object(), lambda: self._play(knockout))

    async def _play(self, knockout: Knockout) -> None:
        director = self._director
        try:
            entrants = await director.entrants(knockout.players)
            players = dict(zip(knockout.players, await director.players(entrants)))
            for tie in [tie for tie in knockout.ties if players and not tie.bouts]:
                await knockout.play(tie, players, Rest(self.app.device.clock).take)
                self._keep(knockout)
                director.save()
                if self._is_waiting:
                    self._is_waiting = False
                    self.on_next()
        except WorkerError as error:
            director.report(error)
        self._plays_itself = self._plays_itself and bool(knockout.ties[-1].bouts)

    async def _next_soon(self) -> None:
        is_pause = self.result or self._is_at_start
        await Sleep(_PAUSE_SECONDS if is_pause else _MOVE_SECONDS)
        if self.app.screen is self:
            self.on_next()
        else:
            self._plays_itself = False
