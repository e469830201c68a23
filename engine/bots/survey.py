"""Asks a bot for its move in every position that it can reach from one seat.

It is not started afresh for each game, which would be far too slow. So what a survey finds holds
only for a bot that remembers nothing, and `proof.py` has to check that.
"""

from collections import defaultdict
from collections.abc import Generator
from math import inf
from typing import NamedTuple

from engine.bots.draws import Log
from engine.bots.forfeit import Forfeit
from engine.bots.lines import Moves, Node, Tree
from engine.bots.outcomes import SAMPLED_TRIES, Outcomes
from engine.bots.trial import Trial, Work
from engine.rules.match import Match

# A survey goes in rounds. Each takes every position up to this many tries.
QUICK_ROUNDS = (1, 4, 16)
LONG_ROUNDS = (64, SAMPLED_TRIES, inf)


class Bounds(NamedTuple):
    """For one seat. Only a slow bot meets the one of time, so any two machines mostly agree."""

    outcomes: int  # with more than these in all, it takes only a sample
    sampled_draws: int
    sampled_tries: int  # in each position
    positions: int
    seconds: float


FOR_PROOF = Bounds(2_000_000, 1_000_000, SAMPLED_TRIES, 200_000, 150)
FOR_COUNT = Bounds(50_000, 50_000, 16, 20_000, 30)  # once it is beaten, little more is to be learnt
SAMPLE_SECONDS = 30


class Survey:
    def __init__(self, trial: Trial, seat: str, can_merge: bool) -> None:
        self.seat, self.tree = seat, Tree(trial.game, seat, can_merge)
        self.is_exact = True  # whether every outcome of its draws can be tried, given time
        self.is_consistent = True  # whether all that it did could be repeated
        self.forfeit: tuple[Forfeit, Match, Log] | None = None  # which stopped it
        self._trial, self._is_stopped = trial, False
        self._outcomes: defaultdict[Moves, Outcomes] = defaultdict(Outcomes)
        self._unfinished = self.tree.turns[:]
        self._draws, self._bounds = 0, FOR_PROOF
        self._end = self._sample_end = inf
        self._is_sample = False

    @property
    def is_complete(self) -> bool:
        return self.is_exact and not self._unfinished

    @property
    def has_more_to_try(self) -> bool:
        return bool(self._unfinished) and not self._is_stopped

    @property
    def is_swollen_by_history(self) -> bool:
        """Whether it would be within the bounds, if the order of moves were nothing to the bot."""
        if self.tree.is_merged or not self._trial.has_read_history:
            return False
        merged = {node.match.position: self._at(node) for node in self.tree.turns}.values()
        seconds = sum(each.expected * each.pace for each in merged)
        bounds = self._bounds
        return sum(each.expected for each in merged) <= bounds.outcomes and seconds < bounds.seconds

    def explore(self, rounds: tuple[float, ...], can_be_proven: bool, is_beaten: bool) -> Work:
        """The bot must have been loaded. `is_beaten` is of either seat."""
        clock = self._trial.clock
        self._sample_end = clock() + SAMPLE_SECONDS
        for tries in rounds:
            if not self.has_more_to_try:
                return
            bounds = self._bounds = FOR_COUNT if is_beaten or self.tree.is_beaten else FOR_PROOF
            # One answer in each position is never too much to wait for, if it settles the matter.
            self._end = inf if tries == 1 else clock() + 2 * bounds.seconds
            self._is_sample = not (can_be_proven and self._can_finish())
            if self._is_sample and tries > bounds.sampled_tries:
                self._is_stopped = True
            else:
                yield from self._round(tries)

    def answers(self) -> list[tuple[Match, dict[int, Log]]]:
        """Each position, with its moves there and the draws for each."""
        return [(node.match, self._at(node).moves) for node in self.tree.turns]

    def replay(self, moves: Moves, then: Log | None = None) -> Generator[None, None, bool]:
        """Whether it makes its moves of that line again, from a fresh start and the same draws.

        With `then`, it is asked for the next move too, with those draws. Raises Broken.
        """
        trial = self._trial
        yield from trial.load()
        for node in self.tree.turns_along(moves):
            count = len(node.match.moves)
            cell = moves[count] if count < len(moves) else None
            draws = then if cell is None else self._at(node).moves[cell]
            answer = trial.ask_in_play(
                Match(trial.game, moves[:count]), None if trial.draws.is_overruled else draws
            )
            yield
            if answer != cell:
                return False
        return True

    def _at(self, node: Node) -> Outcomes:
        return self._outcomes[node.match.moves]

    def _can_finish(self) -> bool:
        """Whether every outcome can be tried within the bounds, to judge by the tries so far."""
        outcomes = sum(self._at(node).expected for node in self.tree.turns)
        unfinished = map(self._at, self._unfinished)
        seconds = sum((each.expected - each.tries) * each.pace for each in unfinished)
        bounds = self._bounds
        return self.is_exact and outcomes <= bounds.outcomes and seconds < bounds.seconds

    def _round(self, tries: float) -> Work:
        # The latest positions go first: they are the quickest to answer, and where losses show.
        waiting = sorted(self._unfinished, key=lambda node: len(node.match.moves))
        while waiting and not self._is_stopped:
            node = waiting.pop()
            outcomes = self._at(node)
            yield from self._try(node.match, outcomes, tries)
            if self.tree.is_merged and self._trial.has_read_history:
                self.tree = Tree(self._trial.game, self.seat, is_merged=False)
                waiting = self.tree.turns[::-1]
            else:
                waiting += reversed(self.tree.add(node, outcomes.moves))
            self._is_stopped |= len(self.tree) > self._bounds.positions
        self._unfinished = [node for node in self.tree.turns if self._at(node).next_try is not None]

    def _try(self, match: Match, outcomes: Outcomes, tries: float) -> Work:
        trial = self._trial
        began, tries_before = trial.clock(), outcomes.tries
        while (dictated := outcomes.next_try) is not None and outcomes.tries < tries:
            draws_before = trial.draws.count
            try:
                cell = trial.ask(match, dictated)
            except Forfeit as forfeit:
                self.forfeit, self._is_stopped = (forfeit, match, trial.drawn), True
                return
            outcomes.note(cell, trial.drawn)
            self._draws += trial.draws.count - draws_before
            self.is_exact &= outcomes.is_exact
            self.is_consistent &= trial.drawn[: len(dictated)] == dictated
            yield
            now = trial.clock()
            outcomes.pace = (now - began) / (outcomes.tries - tries_before)
            if self._is_sample or not self.is_exact:
                has_enough = tries > 1 and self._draws > self._bounds.sampled_draws
                self._is_stopped = has_enough or now > self._sample_end or tries == inf
            else:
                self._is_stopped = now > self._end or outcomes.tries > self._bounds.outcomes
            if self._is_stopped:
                return
