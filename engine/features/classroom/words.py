"""Words that the page and the worker share."""

from engine.names import file_name
from engine.text import _

_LONGEST_NAME = 60  # a file's name can be 255 bytes, and a letter can take three


def feedback_name(whose: str, extension: str, number: int = 1) -> str:
    """`number` tells namesakes apart."""
    title = _("{name} feedback", name=whose[:_LONGEST_NAME])
    return file_name(f"{title} {number}" if number > 1 else title, extension)
