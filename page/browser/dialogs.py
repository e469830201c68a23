"""Addressing the player: through a screen reader, and with a question."""

from page.browser.dom import by_id, create

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.effects import Confirm, Say
    from page.shell import Shell

_KEPT_ANNOUNCEMENTS = 4


def say(effect: "Say", shell: "Shell") -> None:
    # A new node each time, because a screen reader ignores text replaced by the same text.
    announcer = by_id("announcer")
    announcer.append(create("p", {}, effect.text))
    if announcer.childElementCount > _KEPT_ANNOUNCEMENTS:
        announcer.firstElementChild.remove()


def confirm(request: "Confirm", shell: "Shell") -> None:
    dialog = by_id("confirm")

    def answer(agreed: bool) -> None:
        dialog.onclose = by_id("confirm-yes").onclick = by_id("confirm-no").onclick = None
        dialog.close()
        shell.answer(request, agreed)

    for part, text in (("title", request.title), ("text", request.text), ("yes", request.button)):
        by_id("confirm-" + part).textContent = text
    by_id("confirm-yes").onclick = lambda event: answer(True)
    by_id("confirm-no").onclick = lambda event: answer(False)
    # The last question's closing may be reported only now, with this one open.
    dialog.onclose = lambda event: None if dialog.open else answer(False)
    if not dialog.open:
        dialog.showModal()
