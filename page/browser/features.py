"""Fetches a feature's bundle, with its code, markup and styles."""

from pyscript import document

from engine.app.faults import fault_words
from page.browser.dom import app_url, window
from page.bundles import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.effects import LoadFeature
    from page.shell import Shell


def load(request: "LoadFeature", shell: "Shell") -> None:
    path = f"bundles/{request.name}.json"

    def failed(cause: str, status: int = 0) -> None:
        shell.answer(request, None, OSError(fault_words(cause, path, status)))

    def arrived(bundle: object) -> None:
        _install(unpack(bundle), "page/screens/" + request.name + "/", shell)
        window.setTimeout(lambda: shell.answer(request), 0)  # importing is a task of its own

    def responded(response: "Any") -> None:
        if response.ok:
            response.json().then(arrived, lambda error: failed("damaged"))
        else:
            failed("refused", response.status)

    window.fetch(app_url(path)).then(responded, lambda error: failed("unreachable"))


def _install(files: "dict[str, str]", screen: str, shell: "Shell") -> None:
    for path in sorted(path for path in files if path.endswith(".css")):
        sheet = window.CSSStyleSheet.new()
        sheet.replaceSync(files[path])
        document.adoptedStyleSheets.push(sheet)
    painter = None
    if screen + "paint.mpy" in files:
        painter = __import__(screen.replace("/", ".") + "paint", None, None, ["paint"]).paint
    shell.screens.add(files[screen + "markup.html"], painter)
