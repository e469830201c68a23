"""A class's files: picked, or dragged anywhere on to its screen, and then kept in buffers."""

from pyscript import document

from engine.app.events import Action, Signal
from page.browser.dom import attempt, by_id, on, root, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.features.classroom.effects import FromBuffer, ToBuffers, WatchDrops
    from page.browser.dom import Element, Event
    from page.shell import Shell

_MOST_FILES = 10_000
_FILES_A_TASK = 200
_SCREENS = ":is(#classroom, #class-student, #student-loss):not([hidden])"


def watch(effect: "WatchDrops", shell: "Shell") -> None:
    def is_ours(event: "Event") -> bool:
        """If so, the browser will not open the files in the page's place."""
        if not (document.querySelector(_SCREENS) and event.dataTransfer.types.includes("Files")):
            return False
        event.preventDefault()
        return True

    def dragged(event: "Event") -> None:
        if is_ours(event) and not root.hasAttribute("data-dropping"):
            root.toggleAttribute("data-dropping", True)
            shell.send(Signal("classroom.browse"))

    def left(event: "Event") -> None:
        if not event.relatedTarget:
            root.toggleAttribute("data-dropping", False)

    def dropped(event: "Event") -> None:
        root.toggleAttribute("data-dropping", False)
        if is_ours(event):
            _Gathering(shell).take_dropped(event.dataTransfer)

    def picked(field: "Element") -> None:
        files = attempt(window, "Array.from", field.files)
        field.value = ""  # so that picking the same files again counts as a change
        if files.length:
            _Gathering(shell).take_picked(files)

    for name in ("dragenter", "dragover"):
        on(document, name, dragged)
    on(document, "dragleave", left)
    on(document, "drop", dropped)
    for name in ("class-files", "class-folder"):
        on(by_id(name), "change", lambda event: picked(event.target))
        picked(by_id(name))  # a script may have been quicker


def to_buffers(request: "ToBuffers", shell: "Shell") -> None:
    encoder = window.TextEncoder.new()
    shell.answer(request, [encoder.encode(text).buffer for text in request.texts])


def from_buffer(request: "FromBuffer", shell: "Shell") -> None:
    try:
        text = attempt(window.TextDecoder.new(), "decode", request.buffer)
    except OSError:
        text = ""
    shell.answer(request, text)


class _Gathering:
    """Lists the files of one drop or one pick, a little at a time."""

    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._found: "list[tuple[str, object]]" = []
        self._entries: "list[Any]" = []  # still to be looked into

    def take_picked(self, files: "Any") -> None:
        if files.length > _MOST_FILES:
            self._refuse()
            return
        for index in range(len(self._found), min(len(self._found) + _FILES_A_TASK, files.length)):
            file = files[index]
            self._found.append((file.webkitRelativePath or file.name, file))
        if len(self._found) < files.length:
            window.setTimeout(lambda: self.take_picked(files), 0)
        else:
            self._go_on()

    def take_dropped(self, transfer: "Any") -> None:
        """Its items cannot be read once the event is over."""
        for index in range(transfer.items.length):
            item = transfer.items[index]
            entry = item.webkitGetAsEntry()
            if entry and entry.isDirectory:
                self._entries.append(entry)
            elif item.kind == "file":
                file = item.getAsFile()
                self._found.append((file.name, file))
        self._go_on()

    def _go_on(self) -> None:
        if len(self._found) + len(self._entries) > _MOST_FILES:
            self._refuse()
        elif self._entries:
            self._look_into(self._entries.pop())
        else:
            self._shell.send(Action("classroom.take", self._found))

    def _look_into(self, entry: "Any") -> None:
        def note(file: object) -> None:
            """A path with no file stands for an empty folder."""
            self._found.append((entry.fullPath[1:], file))
            self._go_on()

        def listed(entries: "Any") -> None:
            self._entries += [entries[index] for index in range(entries.length)]
            if entries.length:  # a folder is listed in parts
                reader.readEntries(listed, failed)
            else:
                self._go_on() if len(self._entries) > before else note(None)

        def failed(error: object) -> None:
            self._shell.send(Action("classroom.miss", entry.fullPath[1:]))

        if entry.isFile:
            entry.file(note, failed)
        else:
            reader, before = entry.createReader(), len(self._entries)
            reader.readEntries(listed, failed)

    def _refuse(self) -> None:
        self._shell.send(Action("classroom.refuse", _MOST_FILES))
