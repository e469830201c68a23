"""Days as they are saved, counted from 1 January 1970, and as the player's language has them."""

from datetime import date

from engine.text import N_, _

_ORDINAL_OF_1970 = 719_163
_SATURDAY = 5
_FIRST_WEEKDAYS = {"ar": _SATURDAY}  # by language, where it is not Monday
_MONTHS = (
    N_("January"),
    N_("February"),
    N_("March"),
    N_("April"),
    N_("May"),
    N_("June"),
    N_("July"),
    N_("August"),
    N_("September"),
    N_("October"),
    N_("November"),
    N_("December"),
)
_WEEKDAYS = (
    # Translators: Mon to Sun head the columns of a calendar, so three characters at most
    (N_("Monday"), N_("Mon")),
    (N_("Tuesday"), N_("Tue")),
    (N_("Wednesday"), N_("Wed")),
    (N_("Thursday"), N_("Thu")),
    (N_("Friday"), N_("Fri")),
    (N_("Saturday"), N_("Sat")),
    (N_("Sunday"), N_("Sun")),
)


def day_number(day: date) -> int:
    return day.toordinal() - _ORDINAL_OF_1970


def day_of(year: int, month: int, day: int) -> int:
    return day_number(date(year, month, day))


def date_of(day: int) -> date:
    return date.fromordinal(day + _ORDINAL_OF_1970)


def weekday_of(day: int) -> int:
    """From 0 for Monday. 1970 began on a Thursday."""
    return (day + 3) % 7


def week_start(day: int, language: str) -> int:
    return day - (weekday_of(day) - _FIRST_WEEKDAYS.get(language, 0)) % 7


def month_start(day: int, months_on: int = 0) -> int:
    when = date_of(day)
    year, month = divmod(when.year * 12 + when.month - 1 + months_on, 12)
    return day_of(year, month + 1, 1)


def iso_date(day: int) -> str:
    return date_of(day).isoformat()


def parse_date(text: str) -> "int | None":
    """Of one such as 2027-01-31."""
    parts = text.split("-")
    if [len(part) for part in parts] != [4, 2, 2] or "".join(parts).strip("0123456789"):
        return None
    try:
        return day_of(int(parts[0]), int(parts[1]), int(parts[2]))
    except ValueError:
        return None


def weekday_name(day: int, is_short: bool = False) -> str:
    full, short = _WEEKDAYS[weekday_of(day)]
    return _(short if is_short else full)


def month_name(day: int) -> str:
    when = date_of(day)
    return _("{month} {year}", month=_(_MONTHS[when.month - 1]), year=str(when.year))


def day_name(day: int) -> str:
    """With its weekday, and no year."""
    when = date_of(day)
    return _(
        "{weekday} {day} {month}",
        weekday=weekday_name(day),
        day=when.day,
        month=_(_MONTHS[when.month - 1]),
    )


def full_date(day: int) -> str:
    when = date_of(day)
    return _(
        "{day} {month} {year}", day=when.day, month=_(_MONTHS[when.month - 1]), year=str(when.year)
    )
