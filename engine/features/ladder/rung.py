"""A game for one star of one of the ladder's characters.

It lives in the saves, so it waits through a reload, and every tab shares it. Starting again or
taking help counts as a miss, or a run could be had by leaving every lost game.
"""

from engine.app.address import query_of
from engine.app.board.ending import record_game
from engine.app.board.links import HasLink
from engine.app.board.saved_game import HEAD_START_SECONDS, SavedGame
from engine.app.board.speech import where_to_play
from engine.app.settings import Settings
from engine.features.ladder import stars
from engine.features.ladder.characters import Character
from engine.features.ladder.progress import ITEM, Progress, next_character, next_star
from engine.features.ladder.strip import Strip
from engine.features.play.opponents import computer_move
from engine.rules.game import MoveError
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_cells
from engine.text import _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View


class Rung(SavedGame, HasLink):
    section = "challenges"

    def __init__(self, app: "App", character: Character, star: int) -> None:
        self.character, self.star, self.goal = character, star, character.goal(star)
        self.side = character.side_for(star)
        settings = Settings({"level": character.levels[-1], "side": self.side})
        super().__init__(app, settings.with_game(character.game))
        self.title, self.rival = _(character.title), _(character.name)
        self._take(Progress(app.saves, character, star))
        self._strip = Strip(self)

    @property
    def has_met_goal(self) -> bool:
        """By the game on the board."""
        return not self.is_practice and self.progress.meets(self.star, self.match)

    @property
    def new_stars(self) -> "list[int]":
        """That the game on the board has earned."""
        return self.progress.new_stars if self.is_over and not self.is_practice else []

    def open(self, keeps_ending: bool = False) -> None:
        app, game = self.app, self.match.game
        if self.is_over and not keeps_ending:
            self._start()
        app.show(self)
        self.settings.opponent.prepare(app, self.settings)
        rule, status = paragraph(*game.rule_card()), sentence(self.status())
        app.say(*self._strip.words(), rule, self._goal(), status, where_to_play(self.match))
        app.go_to_board()

    def address(self) -> str:
        star = [("star", str(self.star))] if self.star > 1 else []
        return query_of(self.place() + [("rung", self.character.kind)] + star)

    def link(self) -> "tuple[str, str]":
        return _("Link to this challenge"), self.address()

    def refresh(self) -> bool:
        shown, progress = self.match.key, Progress(self.app.saves, self.character, self.star)
        if progress.record != self.progress.record:
            self._take(progress)
            self.head_start = HEAD_START_SECONDS
            if not self.match.has_moved(self.side):
                self._strip.start_afresh()
        return self.match.key != shown

    def follow(self) -> None:
        self.refresh()  # it may just have come back on show
        super().follow()

    def standing(self) -> str:
        if 1 in self.new_stars and not next_character(self.app.saves):
            return _("✓ All beaten")
        if self.new_stars:
            return ngettext("{count} new star", "{count} new stars", len(self.new_stars))
        if self.has_met_goal:
            return _("✓ Goal met")
        is_short = self.outcome == "win" and not self.goal.counts(self.match, self.side)
        return super().badge() or (_("Goal missed") if is_short else self._run())

    def badge(self) -> str:
        if self.is_practice or self.is_over:
            return super().badge()
        if self.goal.is_out_of_reach(self.match, self.side):
            return _("Goal missed")
        return self._run() or self.goal.moves_text(self.match, self.side)

    def again(self) -> str:
        if self._star_to_follow():
            return _("Next star")
        if self._is_done:
            return super().again()
        return _("Next game") if self.progress.run else _("Try again")

    def play_again(self) -> None:
        star = self._star_to_follow()
        if star:
            Rung(self.app, self.character, star).open()
        else:
            super().play_again()

    def onward(self) -> str:
        rival = self._next()
        return _("Next: {name}", name=_(rival.name)) if rival else ""

    def go_onward(self) -> None:
        Rung(self.app, self._next() or self.character, 1).open()

    def fill(self, view: "View") -> None:
        super().fill(view)
        game, (label, words) = self.match.game, self._strip.words()
        view.panels["rung"] = {
            "face": self.character.face,
            "mood": self._strip.mood(),
            "label": label,
            "words": words,
            "room": self._strip.room(),
            "is_quiet": not words,
            "stars": stars.row_of(self.app.saves, self.character),
            "has_new_star": bool(self.new_stars),
            "goal": self._goal(),
            "rule": _("{game}: {rule}", game=game.title(), rule=paragraph(*game.rule_card())),
        }

    def on_new_game(self) -> None:
        if self.is_over or not self.match.has_moved(self.side):
            self._leave()
        elif self.help_question():
            text = _("The count starts again.")
            self.app.start(self._leave_if_agreed(_("End your run?"), text, self._leave))
        else:
            self._leave_with_undo()

    def help_question(self) -> "tuple[str, str] | None":
        if self.is_over or self.is_practice or not self.progress.run:
            return None
        return _("End your run?"), _("Help makes this game practice, and the count starts again.")

    def take_help(self) -> str:
        if self.is_practice:
            return ""
        cost, self.is_practice = self._give_up(is_for_help=True), True
        self._save()
        if self.is_over:
            return _("The result stands. From here on, this game is practice.")
        return paragraph(_("This game is now practice, and does not count for the goal."), cost)

    def _count(self, result: str) -> None:
        if not self.is_practice:
            self.progress.count(self.match)
        record_game(
            self.app,
            self.settings.slot,
            self.match,
            self.side,
            result,
            names=["", self.character.name],
            rung=self.character.kind,
            practice=self.is_practice,
        )

    @property
    def _is_done(self) -> bool:
        """The game meets a goal that has earned its star, as does a win that was undone and
        replayed."""
        return self.progress.is_earned and self.progress.meets(self.star, self.match)

    def _star_to_follow(self) -> int:
        return next_star(self.app.saves, self.character) if self._is_done else 0

    def _next(self) -> "Character | None":
        leads_on = self._is_done or 1 in self.new_stars
        return next_character(self.app.saves, self.character) if leads_on else None

    def _goal(self) -> str:
        return _("Goal: {goal}", goal=self.goal.text())

    def _run(self) -> str:
        return self.goal.run_text(self.progress.run)

    async def _machine_move(self) -> int:
        app, character = self.app, self.character
        cell = character.habitual_move(self.match, app.chance)
        if cell is None:
            return await computer_move(app, self.match, app.chance.choice(character.levels))
        return cell

    def _play(self, cell: int) -> None:
        super()._play(cell)
        self.app.say(*self._strip.remark())

    def _leave(self) -> None:
        had_hint = self._strip.has_hint
        self.app.notify(self._give_up())
        self._start()
        hint = self._strip.words() if self._strip.has_hint and not had_hint else ()
        self.app.say(_("New game."), *hint, sentence(self.status()))

    def _leave_with_undo(self) -> None:
        record = self.progress.record
        self._leave()
        progress = self.progress  # which a change in another tab would replace

        def undo() -> None:
            self.app.saves.update(ITEM, {progress.key: record})
            self.refresh()
            self.say_resumed()

        self.offer_undo(undo, holds=lambda: self.progress is progress)

    def _give_up(self, is_for_help: bool = False) -> str:
        if self.is_over or self.is_practice or not (is_for_help or self.match.has_moved(self.side)):
            return ""
        had_run = self.progress.run > 0
        self.progress.miss()
        return _("The count starts again.") if had_run else ""

    def _start(self) -> None:
        self.match, self.is_practice = Match(self.match.game), False
        self.progress.run %= self.goal.games
        self.is_counted, self.progress.new_stars = False, []
        self._strip.start_afresh()
        self._save()

    def _take(self, progress: Progress) -> None:
        game = self.match.game
        self.progress, self.is_practice = progress, progress.is_practice
        try:
            self.match = Match(game, parse_cells(game, progress.moves))
        except MoveError:
            self.match = Match(game)
            self.app.saves.report_damage()
        self.is_counted = progress.is_counted or self.is_over  # older saves do not say

    def _save(self) -> None:
        progress, self.head_start = self.progress, 0
        progress.moves = format_moves(self.match.game, self.match.moves)
        progress.is_practice, progress.is_counted = self.is_practice, self.is_counted
        progress.save()
