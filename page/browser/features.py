"""Fetches a feature's bundle, with its code, markup and styles; and a language's messages."""

import os

from pyscript import document
from ubinascii import a2b_base64  # the one in binascii is written in Python, and slow

from engine.app.faults import fault_words
from engine.app.manifest import FEATURES
from page.browser.dom import app_url, create, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.app.effects import LoadFeature, LoadLanguage
    from engine.features.bots.effects import LoadEditor
    from page.shell import Shell

_PATIENCE_MS = 60_000  # several times what the largest takes on the slowest line

_catalogs: "set[str]" = set()  # that have been added


def load(request: "LoadFeature", shell: "Shell") -> None:
    """The first feature brings the messages of them all. A game's module has none."""
    entry = FEATURES.get(request.name)
    code, path = window.language.code, f"bundles/{request.name}.json"

    def translated(messages: object) -> None:
        window.language.add(messages)
        _catalogs.add(code)
        load(request, shell)

    def arrived(bundle: object) -> None:
        files = _unpack(bundle)
        if entry:
            _install(files, "page/screens/" + request.name + "/", shell)
        window.setTimeout(import_it, 0)

    def import_it() -> None:
        """In a task of its own, as is the first paint after it."""
        __import__(entry.module if entry else request.name)
        window.setTimeout(lambda: shell.answer(request), 0)

    if code == "en" or code in _catalogs or not entry:
        _fetch(path, arrived, request, shell)
    else:
        _fetch(f"languages/{code}-rest.json", translated, request, shell)


def load_language(request: "LoadLanguage", shell: "Shell") -> None:
    stem = "languages/" + request.name

    def fetch_rest(messages: object) -> None:
        _fetch(stem + "-rest.json", lambda messages: shell.answer(request), request, shell)

    _fetch(stem + ".json", fetch_rest, request, shell)


def load_editor(request: "LoadEditor", shell: "Shell") -> None:
    def failed(event: object) -> None:
        cause = "unloadable" if window.navigator.onLine else "unreachable"
        shell.answer(request, None, OSError(fault_words(cause, "editor.js")))

    script = create("script", {"type": "module", "src": app_url("editor.js")})
    script.onload, script.onerror = lambda event: shell.answer(request), failed
    document.head.append(script)


def _fetch(
    path: str, arrived: "Callable[[object], None]", request: "LoadFeature", shell: "Shell"
) -> None:
    """Some JSON, as the browser parses it. A failure answers the request."""

    def failed(cause: str, status: int = 0) -> None:
        shell.answer(request, None, OSError(fault_words(cause, path, status)))

    def broke(usual: str) -> "Callable[[Any], None]":
        causes = {"TimeoutError": "stalled", "AbortError": "stalled", "SyntaxError": "damaged"}
        return lambda error: failed(causes.get(error.name, usual))

    def responded(response: "Any") -> None:
        if response.ok:
            response.json().then(arrived, broke("broken"))
        else:
            failed("refused", response.status)

    patience = options(signal=window.AbortSignal.timeout(_PATIENCE_MS))
    window.fetch(app_url(path), patience).then(responded, broke("unreachable"))


def _unpack(bundle: object) -> "dict[str, str]":
    """A bundle maps each path to text, with bytecode in Base64. This writes its code and data into
    the interpreter's in-memory file system, ready to import, and gives every file's text."""
    files = {path: getattr(bundle, path) for path in window.Object.keys(bundle).join().split(",")}
    folders = {path.rsplit("/", up)[0] for path in files for up in range(1, path.count("/") + 1)}
    for folder in sorted(folders):
        if not os.path.exists(folder):
            os.mkdir(folder)
    for path, text in files.items():
        if not path.endswith((".css", ".html")):
            with open(path, "wb") as file:
                file.write(a2b_base64(text) if path.endswith(".mpy") else text.encode())
    return files


def _install(files: "dict[str, str]", screen: str, shell: "Shell") -> None:
    for path in sorted(path for path in files if path.endswith(".css")):
        sheet = window.CSSStyleSheet.new()
        sheet.replaceSync(files[path])
        document.adoptedStyleSheets.push(sheet)
    painter = None
    if screen + "paint.mpy" in files:
        painter = __import__(screen.replace("/", ".") + "paint", None, None, ["paint"]).paint
    shell.screens.add(files.get(screen + "markup.html", ""), painter)
    if screen + "input.mpy" in files:
        __import__(screen.replace("/", ".") + "input", None, None, ["listen"]).listen(shell)
