"""Reads the fault in a message from a worker, or from the service worker."""

import json

from engine.app.faults import fault_words
from page.browser.dom import window


def words_of(message: object) -> str:
    # Through JSON, which leaves out whatever is undefined.
    fault = json.loads(window.JSON.stringify(message)).get("fault") or {}
    return fault_words(fault.get("cause", ""), fault.get("file", ""), fault.get("status", 0))
