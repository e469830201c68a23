"""The protocol between two browsers. It is pure: text in, checked values out.

Each side only ever says one thing, a report of the whole game as it knows it. A link holds one,
and so does every live message, so a lost one is made good by the next and a repeat is harmless.
"""

from engine.text import _

VERSION = 1


class Refused(ValueError):
    """Something from the other side that cannot be used. The message names the cause."""


class OtherVersion(Refused):
    def __init__(self) -> None:
        super().__init__(_("it is from another version of the game, so both of you should reload"))
