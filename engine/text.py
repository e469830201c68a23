"""Everything that a player sees or hears passes through here, so that it can be translated.

A message is a whole sentence or label, with named placeholders. An error's message is a whole
clause, in lower case, that a sentence takes after a colon as its {cause}.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_GROUPED_FROM = 10_000  # so that a rating or a year is not


class Language:
    """English, as the command line has it. The page puts the player's in its place."""

    is_right_to_left = False

    def translation(self, message: str) -> str:
        return message

    def plural(self, one: str, other: str, count: int) -> str:
        return one if count == 1 else other

    def number(self, value: float, decimals: "int | None", is_signed: bool) -> str:
        shape = "" if decimals is None else f".{decimals}f"
        value = round(value, 3) if decimals is None else value
        sign = "+" if is_signed else ""
        return ("{:" + sign + "," + shape + "}").format(value)


language = Language()


def _(message: str, **values: object) -> str:
    return _filled(language.translation(message), values)


def ngettext(one: str, other: str, count: int, **values: object) -> str:
    return _filled(language.plural(one, other, count), dict(values, count=count))


def N_(message: str) -> str:  # noqa: N802
    """Marks a message in a table, to be passed through `_` where it is used."""
    return message


def Nn_(one: str, other: str) -> "tuple[str, str]":  # noqa: N802
    """The same, for `ngettext`."""
    return one, other


def number(value: float, decimals: "int | None" = None, is_signed: bool = False) -> str:
    """With exactly that many decimals, or else with up to three."""
    return language.number(value, decimals, is_signed).replace("-", "−")


def written(value: object) -> str:
    """Any value, as it is shown. A number that only names something is passed as text."""
    if isinstance(value, (int, float)):
        is_whole = value == int(value)
        if is_whole and 0 <= value < _GROUPED_FROM:
            return str(int(value))
        return number(value, 0 if is_whole else None)
    return str(value)


def isolated(text: str) -> str:
    """In a right-to-left language, it keeps its own order whatever stands beside it."""
    if not language.is_right_to_left or not text or text.isdigit():
        return text
    # A date in figures has no such letter, but the browser puts right-to-left marks in it.
    reads_leftwards = "\u200f" in text or any("\u0590" <= letter < "\u0900" for letter in text)
    return ("\u2067" if reads_leftwards else "\u2066") + text + "\u2069"


def sentence(clause: str) -> str:
    """A status or a cause, standing by itself."""
    clause = clause[:1].upper() + clause[1:]
    if clause[-1:] in ".!?…。！？؟":
        return clause
    return language.translation(N_("{clause}.")).format(clause=clause)


def paragraph(*sentences: str) -> str:
    # Translators: what stands between two sentences
    return _joined(N_("{first} {second}"), sentences)


def listed(items: "Iterable[str]") -> str:
    # Translators: what stands between the items of a list, or the parts of a spoken label
    return _joined(N_("{first}, {second}"), items)


def _joined(pair: str, texts: "Iterable[str]") -> str:
    gap = language.translation(pair).format(first="", second="")
    return gap.join([text for text in texts if text])


def _filled(message: str, values: "dict[str, object]") -> str:
    if "{" not in message and "}" not in message:  # most, and every paint has dozens
        return message
    return message.format(**{name: isolated(written(value)) for name, value in values.items()})
