"""A character's stars, as the page shows them and as a screen reader says them."""

from engine.app.saves.items import Saves
from engine.features.ladder.characters import CHARACTERS, Character
from engine.features.ladder.progress import next_star, stars_earned
from engine.features.ladder.reactions import BEATEN, CALM
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.ladder import panels

_SHAPES = {True: "★", False: "☆"}


def total(saves: Saves) -> "panels.Stars":
    earned = sum(len(stars_earned(saves, each)) for each in CHARACTERS)
    offered = sum(len(each.stars) for each in CHARACTERS)
    shapes = _SHAPES[True] + " " + _("{n} of {total}", n=earned, total=offered)
    return {"shapes": shapes, "count": _count(earned, offered)}


def row_of(saves: Saves, character: Character) -> "panels.Stars":
    earned = stars_earned(saves, character)
    return {
        "shapes": "".join([_SHAPES[star in earned] for star in character.stars]),
        "count": _count(len(earned), len(character.stars)),
    }


def sheet_of(saves: Saves, character: Character, aim: int) -> "panels.StarSheet":
    earned, upcoming = stars_earned(saves, character), next_star(saves, character)
    return {
        "title": _(character.title),
        "face": character.face,
        "mood": resting_mood(1 in earned),
        "goals": [
            {
                "star": star,
                "shape": _SHAPES[star in earned],
                "goal": character.goal(star).text(),
                "state": _("Earned")
                if star in earned
                else _("Next star")
                if star == upcoming
                else "",
                "is_aim": "true" if star == aim else None,
            }
            for star in character.stars
        ],
    }


def resting_mood(is_beaten: bool) -> str:
    return BEATEN if is_beaten else CALM


def _count(earned: int, offered: int) -> str:
    return _("Stars: {n} of {total}", n=earned, total=offered)
