"""Puts the page together, and opens it for input."""

import gc

from engine import documents, text
from engine.app.app import App
from page import controls, router
from page.board import input as board_input
from page.browser.device import BrowserDevice
from page.browser.dom import root, window
from page.browser.json_reader import BrowserJsonReader
from page.language import BrowserLanguage
from page.shell import Shell


def start() -> None:
    # MicroPython would otherwise collect after every 16 KB, which is after nearly every event.
    gc.threshold(512 * 1024)  # type: ignore[attr-defined]
    documents.reader = BrowserJsonReader()
    text.language = BrowserLanguage(window, window.language)
    shell = Shell(App(BrowserDevice()))
    board_input.listen(shell)
    controls.listen(shell)
    router.listen(shell)
    root.setAttribute("data-started", "")  # tells the loader that main.py ran to its end
