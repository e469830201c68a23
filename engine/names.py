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
_ACCENTED = (
    "aÀÁÂÃÄÅÆàáâãäåæĀāĂăĄą cÇçĆćĈĉĊċČč dĎďĐđ eÈÉÊËèéêëĒēĔĕĖėĘęĚě gĜĝĞğĠġĢģ hĤĥ "
    "iÌÍÎÏìíîïĨĩĪīĬĭĮįİı jĴĵ kĶķ lĹĺĻļĽľŁł nÑñŃńŅņŇň oÒÓÔÕÖØòóôõöøŌōŎŏŐőŒœ rŔŕŖŗŘř sßŚśŜŝŞşŠš "
    "tŢţŤť uÙÚÛÜùúûüŨũŪūŬŭŮůŰűŲų wŴŵ yÝýÿŶŷŸ zŹźŻżŽž "
)
_PLAIN = {letter: word[0] for word in _ACCENTED.split() for letter in word}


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


def sort_key(name: str) -> str:
    """Without case or accents, in the same way on the page and on the command line. MicroPython's
    `lower` knows only ASCII."""
    if len(name.encode()) == len(name):
        return name.lower()
    return "".join([_PLAIN.get(letter) or _small(ord(letter)) for letter in name])


def file_name(title: str, extension: str) -> str:
    """Without what a file system or a spreadsheet would stumble on."""
    plain = "".join(
        [c if c.isalpha() or c.isdigit() or ord(c) > 191 else " " for c in clean_name(title, 200)]
    )
    return ("-".join(plain.lower().split()) or "lab") + "." + extension


def _small(point: int) -> str:
    is_capital = 0x41 <= point <= 0x5A or 0x391 <= point <= 0x3A9 or 0x410 <= point <= 0x42F
    return chr(point + 0x20 if is_capital else point)
