"""Plays every line against a player of 3×3, from both seats, to find the games that it loses."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.bots.findings import report_of_fault
from engine.bots.lines import Tree
from engine.bots.proof import Losses, Proof
from engine.bots.subject import Subject
from engine.bots.trial import Broken, Clock, Trial, Work
from engine.rules import Game
from engine.rules.match import Match

__all__ = ["Audit", "Clock", "Work"]


class Audit:
    """Run either kind of work to its end, and then take the report. It yields after each answer."""

    def __init__(self, game: Game) -> None:
        self.game, self.answers = game, 0
        self._report: dict[str, Any] = {}

    def of_subject(self, subject: Subject, seed: int, clock: Clock) -> Work:
        trial = Trial(self.game, subject, seed, clock)
        proof = Proof(trial)
        try:
            with trial.watching():
                for _ in proof.run():
                    self.answers = trial.answers
                    yield
        except Broken as broken:
            self._report = report_of_fault(broken.forfeit, broken.match)
        else:
            self._conclude(proof.losses, proof.doubt, proof.name, proof.learns)

    def of_choices(self, choices: Callable[[Match], Sequence[int]]) -> Work:
        """Of a built-in player, given every move that it might make in a position."""
        trees = [Tree(self.game, seat, is_merged=True) for seat in "XO"]
        for tree in trees:
            for node in tree.turns:  # which grows meanwhile
                tree.add(node, choices(node.match))
                self.answers += 1
                yield
        self._conclude({tree.seat: tree.losses() for tree in trees})

    def report(self) -> dict[str, Any]:
        """For `Findings` to read. It can be sent as JSON."""
        return self._report

    def _conclude(
        self, losses: Losses, doubt: str = "", name: str = "", learns: bool = False
    ) -> None:
        self._report = {"losses": losses, "doubt": doubt, "name": name, "learns": learns}
