"""The opponent's card: how far it has come, both ratings, and the button that trains it."""

from engine.app.evolving import words
from engine.app.evolving.opponent import Opponent
from engine.app.evolving.records import TITLES
from page.dom import by_id, set_attribute, set_text, show
from page.features import add_markup, add_styles
from page.shell import Page

_HIDDEN_WHEN_EMPTY = ("proof", "rival-note")


class Card:
    def __init__(self, page: Page, opponent: Opponent) -> None:
        self._page, self._opponent, self._trainer = page, opponent, opponent.trainer
        self._texts: "dict[str, str]" = {}
        self._shown: "bool | None" = None
        self._was_training = False
        add_styles("page/evolving/card.css")
        add_markup(by_id("opponent-panels"), "page/evolving/card.html")
        page.actions["evolving.train"] = lambda button: self._toggle_training()
        page.actions["evolving.latest"] = lambda button: opponent.choose(None)
        page.painters.append(lambda view: self.paint())

    def _toggle_training(self) -> None:
        trainer = self._trainer
        if trainer.continuous:
            trainer.pause()
        elif trainer.saved and trainer.saved.fault:
            self._page.messages.say(words.problem(trainer))
        else:
            self._page.messages.say("Training.")
            self._opponent.choose(None)
            trainer.train()

    def paint(self) -> None:
        opponent, trainer = self._opponent, self._trainer
        if self._shown != opponent.is_active:
            self._shown = opponent.is_active
            show(by_id("evolving"), self._shown)
        upcoming, chosen = opponent.upcoming, trainer.shelf.chosen
        if not (self._shown and upcoming):
            return
        rating, deviation, _ = opponent.rating.current()
        go = "Train" if trainer.unbeatable_at is None else "Train on"
        texts = {
            "evolving-title": "Evolving · " + TITLES[trainer.algorithm],
            "generation": str(chosen.generation if chosen else trainer.generation),
            "losing-lines": str(upcoming.losing_lines),
            "proof": words.proof(opponent),
            "training-state": words.activity(opponent),
            "training-problem": words.problem(trainer),
            "its-rating": str(round(upcoming.rating)),
            "its-margin": words.margin(),
            "your-rating": str(round(rating)),
            "your-margin": words.margin(deviation),
            "train": "Pause" if trainer.continuous else go,
            "rival-note": self._rival_note(),
        }
        if texts != self._texts:
            self._show(texts)
            by_id("evolving-progress").value = words.share_of_the_way(upcoming.losing_lines)
            show(by_id("play-latest"), chosen)
            show(by_id("beat-it"), upcoming.losing_lines)
        if trainer.is_training != self._was_training:
            self._was_training = trainer.is_training
            set_attribute(by_id("evolving"), "data-training", "" if self._was_training else None)
            if not self._was_training and not texts["training-problem"]:
                lines = words.counted(upcoming.losing_lines, "losing line")
                news = texts["proof"] or f"Generation {texts['generation']} has {lines}"
                self._page.messages.say(news + ".")

    def _show(self, texts: "dict[str, str]") -> None:
        for name, text in texts.items():
            if text != self._texts.get(name):
                set_text(by_id(name), text)
                if name in _HIDDEN_WHEN_EMPTY:
                    show(by_id(name), text)
                if name == "training-problem" and text:
                    self._page.messages.say(text)
        self._texts = texts

    def _rival_note(self) -> str:
        playing, upcoming = self._opponent.playing, self._opponent.upcoming
        is_chosen = self._trainer.shelf.chosen is not None
        if not (playing and upcoming):
            return ""
        if playing is upcoming or self._page.session.match.result:
            return f"You are playing {words.name_of(upcoming)}." if is_chosen else ""
        note = f"This game is still against {words.name_of(playing)}."
        return note + (f" Next comes {words.name_of(upcoming)}." if is_chosen else "")
