"""The link box, which shared games and remote games both use."""

import js

from page.dom import by_id, options, set_text, show, spawn
from page.shell import Page


def page_url() -> str:
    """This page's address, with no query or fragment."""
    return str(js.location.origin + js.location.pathname)


def show_link(page: Page, url: str, label: str) -> None:
    page.actions["copy-link"] = lambda button: spawn(copy_field(page, "share-link", "Link"))
    page.actions["send-link"] = lambda button: spawn(_send())
    page.actions["close-link"] = lambda button: hide_link()
    set_text(by_id("share-label"), label)
    by_id("share-link").value = url
    show(by_id("send-link"), hasattr(js.navigator, "share"))
    show(by_id("share-box"), True)


def hide_link() -> None:
    show(by_id("share-box"), False)
    by_id("share-link").value = ""


async def copy_field(page: Page, field_id: str, what: str) -> None:
    """Copies a field's text, or selects it where the clipboard is out of reach."""
    field = by_id(field_id)
    try:
        await js.navigator.clipboard.writeText(field.value)
        page.messages.notice(what + " copied.")
    except Exception:
        field.focus()
        field.select()
        page.messages.notice(what + " selected: copy it from there.")


async def _send() -> None:
    try:
        await js.navigator.share(options(title="Tic-tac-toe", url=by_id("share-link").value))
    except Exception:
        pass  # the player closed the share sheet
