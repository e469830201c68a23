"""The training settings and the choice of algorithm, with their drafts."""

from engine.app.evolving.draft import Draft
from engine.app.evolving.records import TITLES
from engine.app.evolving.words import counted
from engine.players.training_settings import CHOICES, LIMITS, preset_of
from page.dom import by_id, create, document, on, select_all, set_text, show
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Message
    from engine.app.evolving.opponent import Opponent
    from page.dom import Event


class Form:
    def __init__(self, page: Page, opponent: "Opponent") -> None:
        self._page, self._opponent, self._trainer = page, opponent, opponent.trainer
        self._draft = Draft(opponent)
        self._fields = select_all("#lab [data-setting]")
        self._painted: "Message" = {}
        self._warnings = {"restart": "", "switch": ""}
        for field in self._fields:
            if field.name in LIMITS:
                field.min, field.max = [str(limit) for limit in LIMITS[field.name]]
        for name in CHOICES["activation"]:
            by_id("activation").append(create("option", None, name))
        set_text(by_id("automatic-workers"), counted(self._trainer.device.workers, "worker"))
        on(by_id("lab"), "change", self._changed)
        page.actions["lab.discard"] = lambda button: self._discard()
        page.actions["lab.restart"] = lambda button: self._restart()
        page.actions["lab.switch"] = lambda button: self._switch()
        page.actions["lab.reset"] = lambda button: page.messages.confirm(
            f"Reset {TITLES[self._trainer.algorithm]}?",
            "It goes back to an untrained network. " + self._draft.loss_warning(),
            "Reset",
            self._reset,
        )
        page.actions["lab.reset-rating"] = lambda button: page.messages.confirm(
            "Reset your rating?",
            "Your rating and your match history are erased. The networks are kept.",
            "Reset rating",
            self._reset_rating,
        )

    def paint(self) -> None:
        draft = self._draft
        values = draft.shown()
        values["preset"] = preset_of(values) or "custom"
        values["workers"] = self._trainer.preferences.workers()
        if values != self._painted:
            for field in self._fields:
                value = values[field.name]
                if field.type == "radio":
                    field.checked = field.value == value
                elif value != self._painted.get(field.name):
                    field.value = str(value)
            self._painted = values
        for name, text in (
            ("restart", draft.restart_warning()),
            ("switch", draft.switch_warning()),
        ):
            if text != self._warnings[name]:
                self._warnings[name] = text
                box = by_id(name + "-draft")
                if not text and box.contains(document.activeElement):
                    by_id("lab-title").focus()
                set_text(box.querySelector("p"), text)
                show(box, text)

    def _changed(self, event: "Event") -> None:
        field, draft = event.target, self._draft
        if not field.hasAttribute("data-setting"):
            return
        draft.edit(field.name, field.value)
        self._painted.pop(field.name, None)
        problem = by_id("setting-problem")
        set_text(problem, draft.problem)
        if draft.problem:
            field.closest("fieldset").append(problem)
        warnings = dict(self._warnings)
        self._page.paint()
        news = [text for name, text in self._warnings.items() if text != warnings[name]]
        for text in news + [draft.problem]:
            if text:
                self._page.messages.say(text)

    def _discard(self) -> None:
        self._draft.discard()
        self._page.perform([("say", "Nothing was changed.")])

    def _restart(self) -> None:
        self._draft.restart()
        self._report_reset()

    def _reset(self) -> None:
        self._opponent.reset()
        self._report_reset()

    def _report_reset(self) -> None:
        saved = self._trainer.saved
        news = "Started again from an untrained network."
        self._page.perform([("say", "It is left untouched." if saved and saved.is_newer else news)])

    def _reset_rating(self) -> None:
        self._opponent.rating.reset()
        self._page.perform([("say", "Your rating is reset.")])

    def _switch(self) -> None:
        session, algorithm = self._page.session, self._draft.shown()["algorithm"]
        self._draft.discard()
        self._opponent.choose(None)
        # Setting the game aside, unlike changing it, lets a game in progress go on.
        effects = session.set_aside(session.settings.changed("algorithm", algorithm))
        self._page.perform(effects + [("say", f"Switched to {TITLES[algorithm]}.")])
