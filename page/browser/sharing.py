"""The clipboard and the share sheet."""

from page.browser.dom import attempt, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.effects import Copy, Share
    from page.shell import Shell


def copy(request: "Copy", shell: "Shell") -> None:
    try:
        copying = attempt(window.navigator, "clipboard.writeText", request.text)
    except OSError:  # there is no clipboard without HTTPS
        shell.answer(request, False)
    else:
        copying.then(lambda: shell.answer(request, True), lambda e: shell.answer(request, False))


def share(effect: "Share", shell: "Shell") -> None:
    content = options(url=effect.text) if "://" in effect.text else options(text=effect.text)
    window.navigator.share(content).catch(lambda error: None)  # the player closed the sheet
