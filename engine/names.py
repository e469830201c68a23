"""A name that a person typed, or that a peer sent."""

from engine.text import _

MAX_NAME_LENGTH = 20
# Controls, and the invisible characters that break lines or turn the text around them backwards.
_UNSHOWN = (
    (0, 0x1F),
    (0x7F, 0x9F),
    (0x61C, 0x61C),
    (0x200B, 0x200B),
    (0x200E, 0x200F),
    (0x2028, 0x202E),
    (0x2060, 0x206F),
    (0xD800, 0xDFFF),
    (0xFEFF, 0xFEFF),
    (0x110000, 0xFFFFFFF),
)


def clean_name(text: str, limit: int = MAX_NAME_LENGTH) -> str:
    points = [ord(letter) for letter in text[: 4 * limit]]
    kept = [p for p in points if not any(low <= p <= high for low, high in _UNSHOWN)]
    return "".join(map(chr, kept)).strip()[:limit].strip()


def shortening(text: str, limit: int = MAX_NAME_LENGTH) -> str:
    """What to tell whoever typed this name, if `clean_name` cuts it."""
    name = clean_name(text, limit)
    if name == clean_name(text, 2 * limit):
        return ""
    return _("A name can be {n} characters long, so this one is now “{name}”.", n=limit, name=name)
