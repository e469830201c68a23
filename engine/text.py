"""Everything that a player sees or hears passes through here, so that it can be translated.

A message is a whole sentence or label, with named placeholders. An error's message is a whole
clause, in lower case, that a sentence takes after a colon as its {cause}.
"""

# From English to the player's language. English itself needs no entries.
catalog: "dict[str, str]" = {}


def _(message: str, **values: object) -> str:
    return catalog.get(message, message).format(**values)


def ngettext(singular: str, plural: str, count: int, **values: object) -> str:
    return _(singular if count == 1 else plural, count=count, **values)


def N_(message: str) -> str:  # noqa: N802
    """Marks a message in a table, to be passed through `_` where it is used."""
    return message


def sentence(clause: str) -> str:
    """A status or a cause, standing by itself."""
    clause = clause[:1].upper() + clause[1:]
    return clause if clause[-1:] in ".!?…" else _("{clause}.", clause=clause)


def paragraph(*sentences: str) -> str:
    return " ".join([text for text in sentences if text])
