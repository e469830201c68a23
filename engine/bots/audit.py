"""Plays every line against a player of 3×3, from both seats, to find the games that it loses."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.bots.lines import Clock, Lines, Work
from engine.bots.proof import audit_script
from engine.bots.subject import Subject
from engine.rules import Game
from engine.rules.match import Match

__all__ = ["Audit", "Clock", "Work"]


class Audit:
    """Run either kind of work to its end, and then take the report. It yields after each answer."""

    def __init__(self, game: Game) -> None:
        self._lines = Lines(game)

    @property
    def answers(self) -> int:
        return self._lines.answers

    def of_subject(self, subject: Subject, seed: int, clock: Clock) -> Work:
        return audit_script(self._lines, subject, seed, clock)

    def of_choices(self, choices: Callable[[Match], Sequence[int]]) -> Work:
        """Of a built-in player, given every move that it might make in a position."""
        return self._lines.one_pass(choices)

    def report(self) -> dict[str, Any]:
        return self._lines.report()
