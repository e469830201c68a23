"""The champions that the player can face, and champion files."""

import js

from engine.app.evolving import words
from engine.app.evolving.contender import Contender
from engine.app.evolving.flow import start
from engine.app.speech import capitalised, sentence
from engine.documents import size_text
from engine.players.champion import MAX_BYTES, write_champion
from page.dom import by_id, create, document, on, options, set_attribute, set_text
from page.lab.on_board import go_to_board
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Done, Failed, Flow, Message
    from engine.app.evolving.opponent import Opponent
    from page.dom import Element, Event

_DOWNLOAD_MS = 60_000


class Champions:
    def __init__(self, page: Page, opponent: "Opponent") -> None:
        self._page, self._opponent, self._trainer = page, opponent, opponent.trainer
        self._tiles: "dict[tuple[int, int, int], Element]" = {}
        on(by_id("champion-file"), "change", self._file_picked)
        page.actions["lab.play"] = lambda button: start(self._play(int(button.value)))
        page.actions["lab.export"] = lambda button: self._export()
        page.actions["lab.import"] = lambda button: by_id("champion-file").click()

    def refresh(self) -> "Flow[None]":
        upcoming, summaries = self._opponent.upcoming, []
        if not upcoming:
            return
        set_text(by_id("champion-audit"), words.audit(upcoming))
        if self._trainer.generation:
            summaries = (yield self._trainer.ask("champions", {}, of_run=True))["champions"]
        kept = {(s["generation"], s["losing_lines"], s["rating"]): s for s in summaries}
        for key in [key for key in self._tiles if key not in kept]:
            tile = self._tiles.pop(key)
            if tile.contains(document.activeElement):
                by_id("lab-title").focus()
            tile.remove()
        current = (upcoming.generation, upcoming.losing_lines, upcoming.rating)
        later = None
        for key in sorted(kept, reverse=True):
            if key not in self._tiles:
                self._tiles[key] = _tile(kept[key])
                by_id("champion-list").insertBefore(self._tiles[key], later)
            later = self._tiles[key]
            is_current = key == current and not upcoming.imported
            set_attribute(later, "aria-pressed", "true" if is_current else "false")

    def _play(self, generation: int) -> "Flow[None]":
        latest, contender = self._opponent.latest, None
        try:
            if not (latest and generation and generation == latest.generation):
                request = {"generation": generation}
                contender = Contender((yield self._trainer.ask("champion", request, of_run=True)))
        except ValueError as error:
            self._complain(f"That champion cannot be played: {error}")
        else:
            self._seat(contender)

    def _seat(self, contender: "Contender | None") -> None:
        page, opponent = self._page, self._opponent
        set_text(by_id("champion-problem"), "")
        opponent.choose(contender)
        if page.guest:
            page.return_board()
        match = page.session.match
        if match.result or (match.moves and not match.has_moved(page.session.settings.side)):
            page.new_game()
        if opponent.upcoming:
            when = "You now play" if opponent.playing is opponent.upcoming else "Next you play"
            page.perform([("notice", f"{when} {words.name_of(opponent.upcoming)}.")])
        go_to_board("new-game")

    def _export(self) -> None:
        contender = self._opponent.upcoming
        if contender:
            champion = contender.champion
            parts = js.Array.of(write_champion(champion))
            address = js.URL.createObjectURL(js.Blob.new(parts, options(type="application/json")))
            name = f"champion-{champion.algorithm}-generation-{champion.generation}.json"
            create("a", {"href": address, "download": name}).click()
            js.setTimeout(lambda: js.URL.revokeObjectURL(address), _DOWNLOAD_MS)
            self._page.messages.say(capitalised(words.name_of(contender)) + " is exported.")

    def _file_picked(self, event: "Event") -> None:
        if event.target.files.length:
            start(self._import(event.target.files.item(0)))
            event.target.value = ""  # so that the same file can be picked again

    def _import(self, file: "Element") -> "Flow[None]":
        def read(done: "Done", failed: "Failed") -> None:
            file.arrayBuffer().then(done, lambda error: failed(ValueError("it could not be read")))

        set_text(by_id("champion-problem"), "")
        try:
            if not 0 <= file.size <= MAX_BYTES:
                raise ValueError(f"it is larger than the limit of {size_text(MAX_BYTES)}")
            content = yield read
            self._seat(Contender((yield self._trainer.ask("audit", {"file": content})), True))
        except ValueError as error:
            self._complain(f"That file was not imported, because {error}")

    def _complain(self, problem: str) -> None:
        set_text(by_id("champion-problem"), sentence(problem))
        self._page.messages.say(sentence(problem))


def _tile(summary: "Message") -> "Element":
    lines = summary["losing_lines"]
    bar = create("i")
    bar.style.setProperty("--share", str(words.share_of_the_way(lines)))
    return create(
        "button",
        {"type": "button", "data-action": "lab.play", "value": str(summary["generation"])},
        create("b", None, f"Generation {summary['generation']} "),
        create("span", None, words.counted(lines, "losing line") + " "),
        create("span", None, f"Rated {summary['rating']}"),
        bar,
    )
