"""How far the player has come with each star, kept in the saves' "ladder" item.

A star is known by its number, from 1. Each has a record and a game of its own, so that turning
from one to another costs nothing.
"""

from engine.app.saves.items import Saves
from engine.documents import is_whole
from engine.features.ladder.characters import CHARACTERS, Character
from engine.rules.match import Match

ITEM = "ladder"
_MAX_MISSES = 10**6


class Progress:
    """Every sound value of one star's record."""

    def __init__(self, saves: Saves, character: Character, star: int) -> None:
        self._saves, self._character, self._star = saves, character, star
        self._goal, self.key = character.goal(star), _key(character, star)
        self._run_field = "draws" if self._goal.is_to_hold else "wins"
        fields = saves.read(ITEM).part(self.key)
        self.record = fields.saved
        self.is_earned = fields.flag("beaten")
        self.misses = fields.whole("misses", _MAX_MISSES)  # since its goal was last met
        self.run = fields.whole(self._run_field, self._goal.games)  # games in a row that count
        self.moves = fields.text("moves")  # of the latest game
        self.is_practice = fields.flag("practice")
        self.is_counted = fields.flag("counted")  # it is in Your games
        self.new_stars: "list[int]" = fields.rows(  # that the latest game earned
            "earned", lambda each: is_whole(each, 1, len(character.goals))
        )

    def count(self, match: Match) -> None:
        """An unhelped game has ended. It earns each star that it meets, whichever was aimed at."""
        character, side = self._character, self._character.side_for(self._star)
        if not self._goal.counts(match, side):
            self.miss()
        elif self._goal.games > 1:
            self.run = min(self.run + 1, self._goal.games)
        had = stars_earned(self._saves, character)
        met = [star for star in character.stars if self.meets(star, match)]
        self.new_stars = [star for star in met if star not in had]
        if self._star in met:
            self.is_earned, self.misses = True, 0
        item = self._saves.read(ITEM)
        keys = [_key(character, star) for star in self.new_stars]
        self.save({key: dict(item.part(key).saved, beaten=True) for key in keys})

    def meets(self, star: int, match: Match) -> bool:
        """Whether the latest game completes that star's goal. The run in hand serves another
        star too, if that asks for the same results and no more of them."""
        goal = self._character.goal(star)
        run = max(self.run, 1) if goal.is_to_hold == self._goal.is_to_hold else 1
        return goal.counts(match, self._character.side_for(self._star)) and run >= goal.games

    def miss(self) -> None:
        self.misses, self.run = min(self.misses + 1, _MAX_MISSES), 0

    def save(self, others: "dict[str, object] | None" = None) -> None:
        """In one write with any `others`, which are records by their keys."""
        self.record = dict(
            self.record,
            beaten=self.is_earned,
            misses=self.misses,
            moves=self.moves,
            practice=self.is_practice,
            counted=self.is_counted,
            earned=self.new_stars,
        )
        self.record[self._run_field] = self.run
        changes = dict(others or {})
        changes[self.key] = self.record
        self._saves.update(ITEM, changes)


def stars_earned(saves: Saves, character: Character) -> "list[int]":
    item = saves.read(ITEM)
    return [star for star in character.stars if item.part(_key(character, star)).flag("beaten")]


def next_star(saves: Saves, character: Character) -> int:
    """The easiest that is still to be earned, or 0."""
    earned = stars_earned(saves, character)
    return ([star for star in character.stars if star not in earned] + [0])[0]


def star_to_resume(saves: Saves, character: Character) -> int:
    """One whose game or run is under way, or else the next, or else the first."""
    for star in character.stars:
        progress = Progress(saves, character, star)
        has_moved = len(progress.moves.replace(",", " ").split()) > "XO".index(
            character.side_for(star)
        )
        # A record from before `counted` was saved does not say whether its game is over.
        is_open = has_moved and progress.record.get("counted") is False
        if is_open or 0 < progress.run < character.goal(star).games:
            return star
    return next_star(saves, character) or 1


def next_character(saves: Saves, after: "Character | None" = None) -> "Character | None":
    """The nearest above that is still to be beaten, or else the lowest, if there is one."""
    waiting = still_to_beat(saves)
    above = CHARACTERS[CHARACTERS.index(after) :] if after else ()
    waiting = [each for each in above if each in waiting] or waiting
    return waiting[0] if waiting else None


def still_to_beat(saves: Saves) -> "list[Character]":
    return [character for character in CHARACTERS if 1 not in stars_earned(saves, character)]


def _key(character: Character, star: int) -> str:
    return character.kind if star == 1 else character.kind + "/" + str(star)
