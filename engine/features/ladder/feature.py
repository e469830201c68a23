"""The ladder as Challenges lists it, and the sheet of a character's stars."""

from engine.app.feature import Feature
from engine.app.view import Memo
from engine.features.ladder import progress, stars
from engine.features.ladder.characters import CHARACTERS, Character
from engine.features.ladder.rung import Rung
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.ladder import panels
    from engine.features.puzzles.feature import Puzzles

_BY_KIND = {character.kind: character for character in CHARACTERS}


class Ladder(Feature):
    def __init__(self, app: "App", puzzles: "Puzzles") -> None:
        super().__init__(app)
        self._puzzles, self._panel = puzzles, Memo()
        self._sheet_over: "Rung | None" = None

    def next_character(self) -> "Character | None":
        """The lowest that is still to be beaten. The action `ladder.play` takes its `kind`."""
        return progress.next_character(self.app.saves)

    def on_play(self, kind: str) -> None:
        character = _BY_KIND[kind]
        Rung(self.app, character, progress.star_to_resume(self.app.saves, character)).open()

    def on_show_stars(self) -> None:
        self._sheet_over = self.app.screen if isinstance(self.app.screen, Rung) else None

    def on_close_stars(self) -> None:
        self._sheet_over = None

    def on_try_for(self, star: str) -> None:
        rung, self._sheet_over = self._sheet_over, None
        if rung:
            is_same = int(star) == rung.star
            (rung if is_same else Rung(self.app, rung.character, int(star))).open()

    def follow(self) -> None:
        if self._sheet_over is not self.app.screen:
            self._sheet_over = None

    def open_link(self, address: "Address") -> None:
        kind = address.word("rung")
        if kind in _BY_KIND:
            self._open_star(_BY_KIND[kind], address.word("star") or "1")
        elif kind:
            self.app.notify(_("There is nobody on the ladder at that address."))
        else:
            self._puzzles.open_link(address)

    def fill(self, view: "View") -> None:
        rung = self._sheet_over
        if rung:
            view.panels["stars"] = stars.sheet_of(self.app.saves, rung.character, rung.star)
        if self.app.navigation.top == "challenges":
            is_next_step = self._puzzles.has_solved_today()
            inputs = (self.app.saves.get(progress.ITEM), is_next_step)
            view.panels["ladder"] = self._panel.get(inputs, lambda: self._describe(is_next_step))

    def _open_star(self, character: Character, star: str) -> None:
        is_known = star in [str(each) for each in character.stars]
        Rung(self.app, character, int(star) if is_known else 1).open(keeps_ending=True)
        if not is_known:
            self.app.notify(
                _("{name} has no such star, so this is the first.", name=_(character.name))
            )

    def _describe(self, is_next_step: bool) -> "panels.Ladder":
        saves, total = self.app.saves, len(CHARACTERS)
        waiting = progress.still_to_beat(saves)
        unfinished = waiting or [each for each in CHARACTERS if progress.next_star(saves, each)]
        rival = (unfinished or CHARACTERS[-1:])[0]
        count = _("{n} of {total} beaten", n=total - len(waiting), total=total)
        goal = rival.goal(progress.star_to_resume(saves, rival))
        return {
            "count": count if waiting else "✓ " + count,
            "stars": stars.total(saves),
            "kind": rival.kind,
            "face": rival.face,
            "mood": stars.resting_mood(not waiting),
            "title": _(rival.title),
            "task": rival.game.title() + " · " + goal.text(),
            "button": _("Play {name}", name=_(rival.name)),
            "style": "primary" if is_next_step and unfinished else "",
            "rungs": [
                {
                    "kind": each.kind,
                    "face": each.face,
                    "mood": stars.resting_mood(each not in waiting),
                    "name": _(each.name),
                    "game": each.game.title(),
                    "stars": stars.row_of(saves, each),
                    "is_beaten": each not in waiting,
                    "is_next": "step" if unfinished and each is rival else None,
                }
                for each in CHARACTERS
            ],
        }
