"""The app without its page: events in, new state and effects out.

An effect is a tuple, a name and then its arguments, for the page to perform:

    ("say", text)           speak it
    ("notice", text)        show it under the board, and speak it
    ("settings",)           the settings changed
    ("finished", session)   a game has just been counted
    ("forfeited", settings) a game with the streak at stake was left, or helped
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Effects = list[tuple[Any, ...]]
