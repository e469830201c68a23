"""Runs the tournaments, saves them, and has the one whose results are on show.

There is one for the life of the page, so that it plays on while the player is elsewhere.
"""

from engine.app.effects import Sleep
from engine.app.slices import in_slices
from engine.app.tasks import Job
from engine.app.workers import WorkerError
from engine.bots.arena import Schedule, distinct
from engine.documents import BadDocument
from engine.features.arena.entrants import Field, everyone_in
from engine.features.arena.lanes import Lanes, Rest
from engine.features.arena.saved_results import ITEM, SavedResults, extent, heading_of
from engine.features.arena.tournament import Tournament
from engine.features.bots import Printout
from engine.features.training import Lock
from engine.text import _, listed, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.bots.arena import Bout
    from engine.bots.player import Player
    from engine.features.arena.entrants import Champion, Entrant
    from engine.features.bots.feature import Bots

_EDITION_SECONDS = 1.5


class Director:
    def __init__(self, bots: "Bots") -> None:
        self.app, self.bots, self.field = bots.app, bots, Field(bots)
        self.tournament: "Tournament | None" = None
        self.edition = 0  # counts the times that its standings were due to be drawn again
        self.printout = Printout()
        self._results = SavedResults(bots.app.saves)
        self._name = ""  # of the results that this tab has made or picked out
        self._read: "tuple[str, object]" = ("", None)  # the name and text last read or written
        self._saved_count = 0
        self._wants_room = False
        self._running, self._reading, self._saving = [Job(bots.app.start) for _job in range(3)]
        self._lock: "Lock | None" = None  # of the results on show, which the tab that plays holds

    @property
    def is_running(self) -> bool:
        return self._running.is_running

    @property
    def is_reading(self) -> bool:
        return self._reading.is_running

    @property
    def runs_elsewhere(self) -> bool:
        is_unfinished = self.tournament and not (self.tournament.is_finished or self.is_running)
        return bool(is_unfinished and self._lock and self._lock.is_held_elsewhere)

    @property
    def can_go_on(self) -> bool:
        tournament = self.tournament
        is_stopped = not (self.is_running or self.runs_elsewhere or self.is_reading)
        return bool(is_stopped and tournament and tournament.keys and not tournament.is_finished)

    def state(self) -> str:
        assert self.tournament
        done, total = self.tournament.count, len(self.tournament.records)
        if done < total and self.is_running:
            return _("Playing game {n} of {total}", n=done + 1, total=total)
        if self.runs_elsewhere:
            return _("Playing game {n} of {total} in another tab", n=done + 1, total=total)
        return extent(done, total)

    def follow(self) -> None:
        """After each event, wherever the player is."""
        tournament = self.tournament
        is_due = self.is_running and tournament and tournament.count != self._saved_count
        self._saving.follow(self.edition if is_due else None, self._save_soon)

    def follow_saves(self) -> None:
        """After each event, while its results are on show. Another tab may have changed them."""
        if self.is_running or self.is_reading:
            return
        name = self._on_show()
        now = (name, self.app.saves.text(name))
        if now != self._read:
            self._ask_for_lock(name)
            self._reading.follow(object(), lambda: self._take_in(now))

    def run(self, schedule: Schedule, entrants: "list[Entrant]") -> None:
        names = distinct([each.name for each in entrants])
        self._reading.cancel()
        self.tournament = Tournament(schedule, names, [each.key for each in entrants])
        self._name = f"{ITEM}/{self.app.chance.below(1 << 30):08x}"
        self._read, self.printout = (self._name, None), Printout()
        self._running.follow(object(), lambda: self._play(entrants))

    def go_on(self) -> None:
        if self.can_go_on:
            self._name = self._read[0]
            self._running.follow(object(), lambda: self._play(None))

    def stop(self) -> None:
        if self.is_running:
            self._running.cancel()
            self._end_run()
            self.app.say(_("Stopped."))

    def save(self) -> None:
        assert self.tournament
        name = self._read[0]
        self._results.put(name, self.tournament)
        self._read = (name, self.app.saves.text(name))
        self._saved_count, self.edition = self.tournament.count, self.edition + 1

    def save_knockouts_place(self) -> None:
        assert self.tournament
        name = self._read[0]
        self._results.put_knockout(name, self.tournament)
        self._read = (name, self.app.saves.text(name))

    def other_results(self) -> str:
        """The name of the way to them, if there are any."""
        names = [] if self.is_running else self._results.names()
        if len(names) < 2:
            return ""
        return _("Latest results") if self._on_show() == names[-1] else _("Earlier results")

    def show_other(self) -> None:
        """Goes back a set of results, and from the oldest to the latest."""
        names = self._results.names()
        if self.other_results():
            self.app.say(self.other_results())
            self._name = names[(names.index(self._on_show()) + 1) % len(names)]

    def make_room(self, holds: "Callable[[], bool]") -> None:
        """After a run, but not at its end, when the player may be elsewhere."""
        if self.is_running or not self._wants_room:
            return
        self._wants_room, dropped = False, self._results.make_room()
        names = sorted([name for name in dropped if name.startswith(ITEM)])

        def undo() -> None:
            self.app.saves.put_all(dropped)
            self._name = names[0]
            self.app.say(_("Earlier results"))

        if dropped:
            headings = listed([heading_of(dropped[name]) for name in names])
            self.app.notify(
                _("Older results were dropped to make room: {results}.", results=headings),
                undo=undo,
                holds=lambda: holds() and not self.is_running,
                lasts=True,
            )

    async def entrants(self, players: "list[int]") -> "list[Entrant]":
        """Of the results on show. None at all if one has gone, which the player is then told."""
        tournament = self.tournament
        assert tournament
        await self.field.load()
        here = {each.key: each for each in everyone_in(self.field.groups(tournament.game))}
        gone = [tournament.names[n] for n in players if tournament.keys[n] not in here]
        if gone:
            self.app.notify(_("No longer on this device: {names}.", names=listed(gone)))
        return [] if gone else [here[tournament.keys[n]] for n in players]

    async def players(self, entrants: "list[Entrant]") -> "list[Player]":
        """None at all if one's code cannot be read, which the player is then told."""
        players, rest = [], Rest(self.app.device.clock)
        for each in entrants:
            try:
                players.append(await each.player(self._printer(each.name)))
            except (OSError, BadDocument) as error:
                self.app.notify(_("{name} cannot play: {cause}.", name=each.name, cause=error))
                return []
            await rest.take()
        return players

    def champions_named(self, names: "list[str]") -> "list[Champion]":
        return [each for each in self.field.champions if each.name in names]

    def note_shown(self, bout: "Bout") -> None:
        """Whoever has seen how to beat a champion gets no credit for copying it."""
        assert self.tournament
        if bout.match.result and self.champions_named([self.tournament.loser_of(bout)]):
            self.bots.shown.add_line(bout.match, bout.match.result)

    def report(self, error: Exception) -> None:
        self.app.notify(_("The arena stopped, because Python could not run: {cause}.", cause=error))

    async def _play(self, entrants: "list[Entrant] | None") -> None:
        """Without `entrants`, it goes on with those that the tournament had."""
        tournament = self.tournament
        assert tournament
        self._ask_for_lock(self._name)
        self._saved_count, self.edition = tournament.count, self.edition + 1
        left = len(tournament.records) - tournament.count
        self.app.say(ngettext("Playing {count} game…", "Playing {count} games…", left))
        try:
            entrants = entrants or await self.entrants(list(range(len(tournament.names))))
            players = await self.players(entrants)
            if players:
                await Lanes(self.app, self.bots.sandboxes, tournament, players).play()
        except WorkerError as error:
            self.report(error)
        self._end_run()
        if tournament.is_finished:
            self.app.say(_ending_of(tournament))

    def _printer(self, name: str) -> "Callable[[str], None]":
        return lambda text: self.printout.add(
            name + ":\n" + text.rstrip("\n") + "\n" if text else ""
        )

    def _end_run(self) -> None:
        """One that has played no game leaves the results as they were."""
        assert self.tournament and self._lock
        self._lock.release()
        if self.tournament.count:
            self.save()
            self._wants_room = True
        else:
            self.tournament, self._read = None, ("", None)

    async def _save_soon(self) -> None:
        await Sleep(_EDITION_SECONDS)
        self.save()

    async def _take_in(self, saved: "tuple[str, object]") -> None:
        is_same_run = saved[0] == self._read[0]
        work = self._results.read(saved[0], self.tournament if is_same_run else None)
        self.tournament = await in_slices(self.app.device.clock, work)
        self._read, self.edition = saved, self.edition + 1
        self.printout = self.printout if is_same_run else Printout()

    def _on_show(self) -> str:
        names = self._results.names() or [ITEM]
        return self._name if self._name in names else names[0]

    def _ask_for_lock(self, name: str) -> None:
        """It is kept only for a run of this tab's. Waiting for it shows that another has one."""

        def taken() -> None:
            if not (self.is_running and self._lock is lock):
                lock.release()

        is_same = self._lock and self._lock.name == name
        lock = self._lock = self._lock if self._lock and is_same else Lock(self.app, taken, name)
        lock.request()


def _ending_of(tournament: Tournament) -> str:
    players = sorted([each.player for each in tournament.ranking() if each.place == 1])
    first = [tournament.names[player] for player in players]
    if not first:
        return _("The arena has finished. No game counts, so nobody is first.")
    if len(first) == 1:
        return _("The arena has finished. {name} is first.", name=first[0])
    return _("The arena has finished. First place is shared: {names}.", names=listed(first))
