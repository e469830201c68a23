"""Fetches a feature's bundle, with its code, markup and styles."""

from pyscript import document

from page.browser.dom import app_url, window
from page.bundles import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.effects import LoadFeature
    from page.shell import Shell


def load(request: "LoadFeature", shell: "Shell") -> None:
    def failed(error: object) -> None:
        shell.answer(request, None, OSError())

    def arrived(bundle: object) -> None:
        _install(unpack(bundle), "page/screens/" + request.name + "/", shell)
        window.setTimeout(lambda: shell.answer(request), 0)  # importing is a task of its own

    def responded(response: "Any") -> None:
        response.json().then(arrived, failed) if response.ok else failed(None)

    window.fetch(app_url(f"bundles/{request.name}.json")).then(responded, failed)


def _install(files: "dict[str, str]", screen: str, shell: "Shell") -> None:
    for path in sorted(path for path in files if path.endswith(".css")):
        sheet = window.CSSStyleSheet.new()
        sheet.replaceSync(files[path])
        document.adoptedStyleSheets.push(sheet)
    painter = None
    if screen + "paint.mpy" in files:
        painter = __import__(screen.replace("/", ".") + "paint", None, None, ["paint"]).paint
    shell.screens.add(files[screen + "markup.html"], painter)
