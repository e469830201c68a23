"""Reads a bot's file as Python does. The page, which cannot, has a worker do it."""

import codecs
from importlib.util import decode_source

from engine.bots.coding import declaring_utf8
from engine.messages import Clock, File, SourceService, Text
from engine.text import _


def source_in(data: bytes) -> str:
    """Fit to be written as UTF-8. Raises ValueError."""
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # from Windows PowerShell
            data = declaring_utf8(data.decode("utf-16")).encode()
        return declaring_utf8(decode_source(data))
    except (SyntaxError, UnicodeError, LookupError):
        cause = _("its file is not saved as UTF-8, and names no other encoding that fits it")
        raise ValueError(cause) from None


def read(request: File, clock: Clock) -> Text:
    return {"text": source_in(bytes(request["file"]))}


OPERATIONS = dict([SourceService.read.served_by(read)])
