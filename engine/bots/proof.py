"""A bot's audit: what to try, and how far what it finds can be trusted."""

from engine.bots.draws import Log
from engine.bots.forfeit import Forfeit
from engine.bots.lines import LINES_SHOWN, Moves
from engine.bots.memory import Memory
from engine.bots.purity import outside_influence
from engine.bots.sampling import games_lost, play
from engine.bots.survey import LONG_ROUNDS, QUICK_ROUNDS, Survey
from engine.bots.trial import Broken, Trial, Work
from engine.rules.match import Match

Losses = dict[str, tuple[int, list[Moves]]]  # by seat: how many, and the shortest

MEMO_SECONDS = 120  # for each seat, to see that a memo makes no difference


class _Doubt(Exception):
    """Its moves may depend on more than the board. `findings.py` has the kinds."""

    def __init__(self, kind: str, name: str = "") -> None:
        super().__init__(kind)
        self.kind, self.name = kind, name


class Proof:
    def __init__(self, trial: Trial) -> None:
        self.losses: Losses = {}
        self.doubt = self.name = ""  # why the counts may be short, and what is to blame
        self.learns = False
        self._trial = trial

    def run(self) -> Work:
        """Raises Broken."""
        trial, subject = self._trial, self._trial.subject
        yield from trial.load()
        self.learns, sources = subject.learns, subject.sources()
        surveys = [Survey(trial, seat, can_merge=sources is not None) for seat in "XO"]
        # Both seats have a quick look first, so that a plain fault as O is not a long wait away.
        for rounds in (QUICK_ROUNDS, LONG_ROUNDS):
            for survey in surveys:
                if survey.has_more_to_try:
                    is_beaten = any(each.tree.is_beaten for each in surveys)
                    yield from self._survey(survey, rounds, is_beaten)
        yield from self._count_losses(surveys)
        if not (self.doubt or all(survey.is_complete for survey in surveys)):
            self.doubt = "size" if all(survey.is_exact for survey in surveys) else "chance"
            unfinished = [survey for survey in surveys if not survey.is_complete]
            if self.doubt == "size" and all(survey.is_swollen_by_history for survey in unfinished):
                self.doubt, self.name = "history", "board.history"
        if self.learns:  # last, since a function that has been taught cannot be started afresh
            match = yield from play(trial, "X", set())
            try:
                subject.learn(match, "X")
            except Forfeit as forfeit:
                raise Broken(forfeit, match) from None

    def _survey(self, survey: Survey, rounds: tuple[float, ...], is_beaten: bool) -> Work:
        trial = self._trial
        if trial.answers_since_load:  # no game has it in both seats
            yield from trial.load()
        fresh = self._memory()
        trial.cached = fresh.cached if fresh else {}
        self._check_sources()
        can_be_proven = not (self.doubt or self.learns or trial.draws.has_missed_some)
        yield from survey.explore(rounds, can_be_proven, is_beaten)
        yield  # a forfeit may have used up all the time that one step is given
        trial.draws.check()
        self._check_sources()  # it may have imported more of its files by now
        if fresh and not self.doubt:
            try:
                yield from self._check_memory(survey, fresh)
            except _Doubt as doubt:
                self._note(doubt.kind, doubt.name)
        if survey.forfeit:
            yield from self._confirm(survey, *survey.forfeit)

    def _confirm(self, survey: Survey, forfeit: Forfeit, match: Match, draws: Log) -> Work:
        """Raises Broken if the forfeit also happens from a fresh start."""
        trial = self._trial
        if trial.answers_since_load == 1 and not trial.draws.is_overruled:
            raise Broken(forfeit, match)
        yield from survey.replay(match.moves, then=draws)
        self._note("chance" if trial.draws.is_overruled else "order")

    def _count_losses(self, surveys: list[Survey]) -> Work:
        """A survey's count stands only if nothing is in doubt, and its shortest lines replay."""
        trial = self._trial
        trial.draws.check()
        for survey in surveys:
            self.losses[survey.seat] = survey.tree.losses()
            if survey.tree.is_beaten and trial.draws.is_overruled and trial.draws.count:
                self._note("chance")
            for moves in self.losses[survey.seat][1]:
                if not (self.doubt or (yield from survey.replay(moves))):
                    self._note("order")
        for survey in surveys if self.doubt else ():
            lost = yield from games_lost(trial, survey, self.losses[survey.seat][1])
            shortest = sorted(lost, key=lambda moves: (len(moves), moves))
            self.losses[survey.seat] = len(lost), shortest[:LINES_SHOWN]

    def _note(self, doubt: str, name: str = "") -> None:
        if not self.doubt:
            self.doubt, self.name = doubt, name

    def _check_sources(self) -> None:
        sources = self._trial.subject.sources()
        if sources is None:
            self._note("unseen")
        elif name := outside_influence(sources):
            self._note("outside", name)
        elif self._trial.draws.has_missed_some:
            self._note("chance")

    def _memory(self) -> Memory | None:
        subject = self._trial.subject
        names, modules = subject.names(), set(subject.sources() or ())
        try:
            return subject.guarded(lambda: Memory(names, modules))
        except Forfeit:  # too much to look through, which is no fault in play
            self._note("unseen")
            return None

    def _check_memory(self, survey: Survey, fresh: Memory) -> Work:
        """Raises _Doubt."""
        trial, used = self._trial, self._memory()
        if not used:
            return
        if name := used.opaque or used.lost_since(fresh):
            raise _Doubt("memory", name)
        if not survey.is_consistent:
            raise _Doubt("order")
        if survey.forfeit:
            return
        # Boards with different histories are equal, so a cache can give one the other's answer.
        memo = fresh.lost_since(used) or trial.cache_with_history
        if memo and (survey.is_complete or survey.tree.is_beaten):
            yield from self._check_memo(survey, memo, used)
        elif survey.is_complete and not survey.tree.is_beaten:
            yield from trial.load()
            yield from self._ask_again(survey)

    def _check_memo(self, survey: Survey, memo: str, used: Memory) -> Work:
        """What it has added to its memory must be only a memo. Raises _Doubt.

        So it answers the same with all of that, which then grows no more, and with none of it.
        """
        trial = self._trial
        yield from self._ask_again(survey)
        full = self._memory() or used
        yield from self._ask_again(survey)
        later = self._memory() or used
        if name := full.lost_since(used) or later.lost_since(full) or full.lost_since(later):
            raise _Doubt("memory", name)
        # They are shuffled so that the first few seconds tell how long all would take.
        answers, began = trial.chance.shuffled(survey.answers()), trial.clock()
        for done, (match, moves) in enumerate(answers, 1):
            yield from trial.load()
            for cell, draws in moves.items():
                yield from self._expect(match, draws, cell)
            seconds = trial.clock() - began
            if seconds > MEMO_SECONDS / 10 and seconds / done * len(answers) > MEMO_SECONDS:
                raise _Doubt("memory", memo)

    def _ask_again(self, survey: Survey) -> Work:
        """Once in each position, in the opposite order. Raises _Doubt."""
        for match, moves in reversed(survey.answers()):
            for cell, draws in list(moves.items())[:1]:
                yield from self._expect(match, draws, cell)

    def _expect(self, match: Match, draws: Log, cell: int) -> Work:
        trial = self._trial
        try:
            is_same = trial.ask(match, draws) == cell and trial.drawn == draws
        except Forfeit:
            is_same = False
        yield
        if not is_same:
            raise _Doubt("order")
