"""CSV that a spreadsheet reads as it was meant. MicroPython has no csv module."""

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes a file to be in its own code page
_FORMULA_SIGNS = "=+-@＝＋－＠\t\r"
_OF_NUMBERS = "0123456789.,:/-e$€£¥() "
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def csv_line(cells: "list[str]") -> str:
    def quoted(cell: str) -> str:
        needs_quotes = any(sign in cell for sign in ',;"\r\n')
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell

    return ",".join(map(quoted, cells)) + "\r\n"


def kept_as_text(text: str) -> str:
    """With an apostrophe before whatever would be read as a formula, a number, a date or a truth
    value. Some spreadsheets split a row at semicolons, whatever the quotes."""
    if ";" in text:
        for sign in _FORMULA_SIGNS + '" ':
            text = text.replace(";" + sign, ";'" + sign)
    plain = text.strip(" ").lower()
    words = [word for word in plain.replace("-", " ").split() if word[:3] not in _MONTHS]
    is_number = any(c.isdigit() for c in plain) and all(c in _OF_NUMBERS for c in "".join(words))
    is_formula = bool(plain) and plain[0] in _FORMULA_SIGNS
    return "'" + text if is_formula or is_number or plain in ("true", "false") else text
