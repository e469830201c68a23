"""Puts the checks' questions to a bot, in its sandbox. `marks.py` reads the report."""

from collections.abc import Generator
from typing import Any, NamedTuple

from engine.bots.audit import Audit, Clock, Work
from engine.bots.checks import BASICS, checks_of, faulted_check, is_audited, is_hopeless
from engine.bots.forfeit import Forfeit, read_forfeit
from engine.bots.questions import Question, casual_move, question_at, questions_of
from engine.bots.script import Script
from engine.chance import Chance
from engine.rules import Game
from engine.rules.match import Match

AUDIT_SECONDS = 60  # unless its author is waiting for the audit too
SECONDS = 120  # for the questions
# A slow bot stops at one of these counts, so that machines of much the same speed agree.
STOPS = (16, 64, 256, 1024)
TRIAL_GAMES, GAMES_IF_IT_FORFEITS, MOST_GAMES = 6, 36, 100
MOST_HANGS = 2
A_GAMES_WORTH = 5  # of questions in a big game, where one run's cache of them all would fill memory


class Answer(NamedTuple):
    question: Question
    reply: int | Forfeit
    seed: int = 0

    def passes(self, check: str) -> bool:
        if isinstance(self.reply, Forfeit):
            return check == "runs" and faulted_check(self.reply) != "runs"
        return self.reply in self.question.right.get(check, [self.reply])

    def counts_for(self, check: str) -> bool:
        return check in BASICS or check in self.question.right

    def without_skills(self) -> "Answer":
        return self._replace(question=Question(self.question.match, {}))


class Exam:
    """Run it to its end, and then take the report. It yields after each answer."""

    def __init__(self, game: Game, script: Script, clock: Clock) -> None:
        self.game, self._script, self._clock = game, script, clock
        self._audit, self._chance = Audit(game), Chance(0)
        self._asked = self._hangs = 0
        self._counted: list[Answer] = []  # which give the shares
        self._played: list[Answer] = []  # in whole games from a fresh start, so they do happen
        self._hung: dict[object, Forfeit] = {}  # by position, where it is not waited for again
        self._games = self._forfeited = 0
        self._basis = "all" if is_audited(game) else "sample"
        self._fault: Forfeit | None = None  # in loading

    @property
    def answers(self) -> int:
        return self._audit.answers + self._asked

    def run(self, with_whole_audit: bool) -> Work:
        if is_audited(self.game):
            yield from self._run_audit(with_whole_audit)
        try:
            if not self._fault:
                yield from self._ask_all()
                yield from self._count_forfeits()
        except Forfeit as forfeit:
            self._fault = forfeit

    def report(self) -> dict[str, Any]:
        audit = self._audit.report() or None
        if self._fault:
            return {"audit": audit, "fault": self._fault.data()}
        met = self._played + self._met_by_its_answers()
        checks = {key: self._judged(key, met) for key in checks_of(self.game, with_matches=False)}
        return {
            "audit": audit,
            "checks": checks,
            "basis": self._basis,
            "games": self._games,
            "forfeited": self._forfeited,
            "slower_wins": sum(map(_is_slower_win, self._counted)),
        }

    def _run_audit(self, is_whole: bool) -> Work:
        """The moves of its losing lines, and any forfeit, are among those that it has played."""
        work, end = self._audit.of_subject(self._script, 0, self._clock), self._clock()
        for _ in work:
            yield
            if not is_whole and self._clock() > end + AUDIT_SECONDS:
                work.close()
                return
        report = self._audit.report()
        if "fault" in report and report["moves"] is None:
            self._fault = read_forfeit(report["fault"])
        elif "fault" in report:
            question = Question(Match(self.game, report["moves"]), {})
            forfeit = read_forfeit(report["fault"])
            self._played.append(Answer(question, forfeit))
            if forfeit.is_grave:
                self._hung[question.match.position] = forfeit
        for seat, (_count, lines) in report.get("losses", {}).items():
            for moves in lines:
                for at in range("XO".index(seat), len(moves), 2):
                    self._played.append(
                        Answer(question_at(Match(self.game, moves[:at])), moves[at])
                    )

    def _ask_all(self) -> Work:
        """Raises Forfeit if the file does not load."""
        if not self._hung and (yield from self._has_memory()):
            self._basis, began = "games", self._clock()
            for number in range(MOST_GAMES):
                self._counted += yield from self._play("XO"[number % 2])
                if self._hangs >= MOST_HANGS or self._clock() > began + SECONDS:
                    return
            return
        questions = []
        for question in questions_of(self.game):
            questions += [question] if question else []
            yield
        # Those of no skill come last: lost games, where bots hang, and the slow first move.
        yield from self._ask_each(sorted(Chance(0).shuffled(questions), key=lambda q: not q.right))

    def _count_forfeits(self) -> Work:
        """How often one that has forfeited does so. One that has never moved always does."""
        if not any(isinstance(each.reply, Forfeit) for each in self._played):
            return
        if not any(each.passes("legal") for each in self._counted + self._played):
            self._games = self._forfeited = 1
            return
        end, most_hangs = self._clock() + SECONDS / 4, self._hangs + MOST_HANGS
        while self._games < GAMES_IF_IT_FORFEITS and self._hangs < most_hangs:
            yield from self._play("XO"[self._games % 2])
            if self._clock() > end:
                return

    def _has_memory(self) -> Generator[None, None, bool]:
        """Whether what it was asked before changes its answers. Then only whole games are fair."""
        answers, end = [], self._clock() + SECONDS / 10
        for number in range(TRIAL_GAMES):
            answers += yield from self._play("XO"[number % 2])
            if self._hangs or self._clock() > end:
                break
        moves = [each for each in answers if not isinstance(each.reply, Forfeit)]
        for answer in moves[::-1] if not self._hangs else ():
            again = yield from self._ask(answer.question, answer.seed)
            if again.reply != answer.reply:
                self._hangs, self._hung = 0, {}
                return True
        return False

    def _play(self, seat: str) -> Generator[None, None, list[Answer]]:
        """A game against casual moves, from a fresh start."""
        self._script.load(self._chance.below(1 << 30))
        yield
        match, answers = Match(self.game), []
        while not match.result:
            if match.turn != seat:
                match = match.played(self._rivals_move(match))
                continue
            answer = yield from self._ask(question_at(match), self._chance.below(1 << 30))
            answers.append(answer)
            if isinstance(answer.reply, Forfeit):
                self._forfeited += not is_hopeless(match)
                break
            match = match.played(answer.reply)
        self._games += 1
        self._played += answers
        return answers

    def _rivals_move(self, match: Match) -> int:
        if match.moves:
            return casual_move(match, self._chance)
        cells = self.game.natural_moves(match.position)
        return cells[self._games // 2 % len(cells)]  # in turn, so that each opening is met alike

    def _ask_each(self, questions: list[Question]) -> Work:
        """Every bot has the same seed for the same question, so that luck favours none."""
        began, stops = self._clock(), dict(zip(STOPS, (*STOPS[1:], len(questions))))
        for seed, question in enumerate(questions):
            is_slow = seed in stops and (self._clock() - began) / seed * stops[seed] > SECONDS
            if is_slow or self._hangs >= MOST_HANGS:
                self._basis = "some"
                if not is_slow and seed < STOPS[1]:  # too few to say anything of its skills
                    self._counted = [each.without_skills() for each in self._counted]
                return
            if seed == 0 or (seed % A_GAMES_WORTH == 0 and not is_audited(self.game)):
                self._script.load(0)
                yield
            self._counted.append((yield from self._ask(question, seed)))

    def _ask(self, question: Question, seed: int) -> Generator[None, None, Answer]:
        position = question.match.position
        if position in self._hung:
            return Answer(question, self._hung[position], seed)
        self._asked += 1
        self._script.reseed(seed)
        try:
            answer = Answer(question, self._script.move(question.match), seed)
        except Forfeit as forfeit:
            answer = Answer(question, forfeit.with_traceback(None), seed)
        yield
        if isinstance(answer.reply, Forfeit) and answer.reply.is_grave:
            self._hung[position], self._hangs = answer.reply, self._hangs + 1
            self._script.load(0)
            yield
        return answer

    def _met_by_its_answers(self) -> list[Answer]:
        """Those on boards that its own answers lead to, which mean most to its author."""
        by_position = {each.question.match.position: each for each in self._counted}
        game, met = self.game, {}
        waiting = [game.start, *(game.after(game.start, c) for c in game.legal_moves(game.start))]
        for position in waiting:  # which grows meanwhile
            if position in by_position and position not in met:
                answer = met[position] = by_position[position]
                if not isinstance(answer.reply, Forfeit):
                    after = game.after(position, answer.reply)
                    waiting += [game.after(after, cell) for cell in game.legal_moves(after)]
        return list(met.values())

    def _judged(self, check: str, met: list[Answer]) -> dict[str, Any]:
        def failures(answers: list[Answer]) -> list[Answer]:
            return [each for each in answers if each.counts_for(check) and not each.passes(check)]

        tried, failed = (
            sum(each.counts_for(check) for each in self._counted),
            failures(self._counted),
        )
        shown, audit = failures(met), self._audit.report()
        if check == "unbeatable" and "fault" in audit:
            shown += [each for each in self._played if isinstance(each.reply, Forfeit)]
        elif check == "unbeatable" and audit and not failures(self._played):
            # It cannot lose, whatever it would do on boards that it never lets happen.
            tried, failed, shown = tried or 1, [], []
        judged: dict[str, Any] = {"passed": tried - len(failed), "tried": tried}
        if shown or failed:
            judged["failure"] = _failure(min(shown or failed, key=_plainness), check, bool(shown))
        return judged


def _is_slower_win(answer: Answer) -> bool:
    match, reply = answer.question.match, answer.reply
    is_right = answer.counts_for("wins") and answer.passes("wins")
    return is_right and isinstance(reply, int) and not match.played(reply).result


def _plainness(answer: Answer) -> tuple[int, int]:
    """A wrong move says more of a check than a crash does, and an early one is easier to read."""
    reply = answer.reply
    rank = 1 + (faulted_check(reply) == "runs") if isinstance(reply, Forfeit) else 0
    return rank, len(answer.question.match.moves)


def _failure(answer: Answer, check: str, is_met: bool) -> dict[str, Any]:
    question, reply = answer.question, answer.reply
    failure = {"moves": question.match.moves, "is_met": is_met}
    if isinstance(reply, Forfeit):
        return failure | {"forfeit": reply.data()}
    return failure | {"played": reply, "better": question.right[check][0]}
