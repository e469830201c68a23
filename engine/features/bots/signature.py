"""The lines at the top of a bot's file that say whose it is."""

from engine.bots.coding import coding_lines
from engine.names import clean_name

MAX_STUDENT = 60
# In English whatever the language, since a program reads them.
_NAME, _ASSIGNMENT = "# Name:", "# Assignment:"


def signed(source: str, name: str, title: str) -> str:
    """They follow a shebang and a coding line, which Python looks for at the very top."""
    source = unsigned(source)
    lines, top = source.split("\n"), max(coding_lines(source), int(source.startswith("#!")))
    header = [_line(_NAME, name)] + ([_line(_ASSIGNMENT, title)] if title else [])
    return "\n".join(lines[:top] + header + lines[top:])


def unsigned(source: str) -> str:
    """Only the comments before any code are looked at, so no string is changed."""
    lines, top = source.split("\n"), 0
    while top < len(lines) and lines[top].lstrip()[:1] in ("#", ""):
        top += 1
    kept = [
        line for line in lines[:top] if line.partition(":")[0] + ":" not in (_NAME, _ASSIGNMENT)
    ]
    return "\n".join(kept + lines[top:])


def _line(label: str, text: str) -> str:
    """Python would take a title such as "Intro to coding: bots" to name the file's encoding."""
    text = clean_name(text, len(text)).replace("coding:", "coding :").replace("coding=", "coding =")
    return label + " " + text
