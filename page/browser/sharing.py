"""The clipboard and the share sheet."""

from page.browser.dom import attempt, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.effects import Copy, Share
    from page.shell import Shell


def copy(request: "Copy", shell: "Shell") -> None:
    try:
        copying = attempt(window.navigator, "clipboard.writeText", request.text)
    except OSError:  # there is no clipboard without HTTPS
        shell.answer(request, False)
    else:
        copying.then(lambda: shell.answer(request, True), lambda e: shell.answer(request, False))


def share(request: "Share", shell: "Shell") -> None:
    def refused(error: "Any") -> None:
        # The player closed the sheet, or it is still open. Any other refusal is the browser's.
        is_cancelled = error.name in ("AbortError", "InvalidStateError")
        shell.answer(request, "cancelled" if is_cancelled else "refused")

    is_link = "://" in request.text and "\n" not in request.text
    content = options(url=request.text) if is_link else options(text=request.text)
    window.navigator.share(content).then(lambda *nothing: shell.answer(request, "sent"), refused)
