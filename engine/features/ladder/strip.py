"""The character beside the board: its face, and what it says."""

from engine.app.view import Memo
from engine.features.ladder import reactions
from engine.rules.game import other_side
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.ladder.rung import Rung

MISSES_BEFORE_HINT = 3


class Strip:
    """In a game it cheers once and gasps once at most, and only as it hands the turn back."""

    def __init__(self, rung: "Rung") -> None:
        self._rung, self._reaction = rung, Memo()
        self.start_afresh()

    @property
    def has_hint(self) -> bool:
        return self._rung.progress.misses >= MISSES_BEFORE_HINT

    def start_afresh(self) -> None:
        self._said: "dict[str, object]" = {}  # each line of this game, and the match that it met
        self._began_with_hint = self.has_hint

    def room(self) -> str:
        """Words that the page keeps room for, so that a shorter line does not move the board."""
        if self._began_with_hint or self.has_hint:
            return " ".join(self._hint())
        return _quoted(self._rung.character.greeting)

    def mood(self) -> str:
        rung = self._rung
        if rung.has_met_goal:
            return reactions.BEATEN
        is_held = rung.outcome == "draw" and rung.goal.is_to_hold and not rung.is_practice
        return reactions.WORRIED if is_held else self._react().mood

    def remark(self) -> "tuple[str, ...]":
        """A move has just been made. Gives the words that it brings, if any."""
        rung = self._rung
        if rung.is_over:
            return self.words()
        line, reaction = self._line(), self._react()
        # Losing the centre is enough, or one that never blocks could be silent for a whole game.
        has_a_word = reaction.is_news or reaction.mood == reactions.SURPRISED
        if rung.machine_to_move or not has_a_word or line in self._said:
            return ()
        self._said[line] = rung.match.key
        return (_quoted(line),)

    def words(self) -> "tuple[str, str]":
        """A label, and what stands beside the face. Both are empty while it has nothing to say."""
        rung, character = self._rung, self._rung.character
        if rung.has_met_goal and rung.star == 1 or 1 in rung.new_stars:
            return _("The idea:"), _(character.lesson)
        if rung.new_stars:
            earned = _("Earned: {goal}", goal=character.goal(max(rung.new_stars)).text())
            return "", paragraph(_quoted(character.concession), earned)
        line = self._line()
        if self._said.get(line) == rung.match.key:
            return "", _quoted(line)
        if self.has_hint:
            return self._hint()
        if self.mood() == reactions.BEATEN:
            return "", _quoted(character.concession)
        if rung.is_over and self.mood() != reactions.PLEASED:  # a plain draw is nothing to cheer
            return "", _quoted(line)
        return "", "" if rung.match.has_moved(rung.side) else _quoted(character.greeting)

    def _hint(self) -> "tuple[str, str]":
        return _("Hint:"), _(self._rung.goal.hint or self._rung.character.hint)

    def _line(self) -> str:
        is_glad = self.mood() in (reactions.PLEASED, reactions.GLOATING)
        return self._rung.character.cheer if is_glad else self._rung.character.gasp

    def _react(self) -> reactions.Reaction:
        match, side = self._rung.match, other_side(self._rung.side)
        return self._reaction.get((match.key,), lambda: reactions.reaction_to(match, side))


def _quoted(line: str) -> str:
    return _("“{greeting}”", greeting=_(line))
