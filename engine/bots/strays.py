"""Finds the stray characters that documents, web pages and keyboards leave in Python code.

They look right, or cannot be seen, and Python refuses them. Strings and comments may hold anything,
so nothing in them is a stray. The code is scanned as UTF-8, and every offset counts bytes.
"""

from engine.bots.indentation import PYTHONS_WIDTH, expanded, tab_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.bots.indentation import Statement

    Edit = tuple[int, int, bytes]  # from, to, and what belongs there

_LOOKALIKES = {
    " ": "\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000",
    "": "\xad\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff",
    '"': "“”„‟″«»「」",
    "'": "‘’‚‛′",
    "-": "‐‑‒–—―−",
    "*": "×∗",
    "/": "÷⁄∕",
    ".": "。",
    ",": "、",
    "[": "【",
    "]": "】",
    "<": "《",
    ">": "》",
    "~": "∼",
    "|": "∣",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "->": "→",
    "...": "…",
}
_FULL_WIDTH = 0xFEE0  # from an ASCII character to its full-width form
_PLAIN = {odd.encode(): plain.encode() for plain in _LOOKALIKES for odd in _LOOKALIKES[plain]}
_PLAIN.update(
    {chr(n + _FULL_WIDTH).encode(): bytes([n]) for n in range(33, 127) if not chr(n).isalpha()}
)
# Python takes these as part of a name, once one has begun.
_FIT_FOR_NAMES = {odd.encode() for odd in "\u200c\u200d＿０１２３４５６７８９"}
# Whether each byte is sure to be part of a name or number, or of a string's text.
_OF_WORDS = [n < 128 and (chr(n).isalpha() or chr(n) in "0123456789_") for n in range(256)]
_OF_TEXT = [n < 128 and chr(n) not in "\"'\\\n{}" for n in range(256)]
_SPACES = [chr(n) == " " for n in range(256)]
_PREFIXES_WITH_FIELDS = (b"f", b"fr", b"rf", b"t", b"tr", b"rt")
_STEPS_AT_A_TIME, _BYTES_A_STEP = 40, 80


class Strays:
    """`characters` and `tabs` are edits, in order. `tabs` rewrite whole indentations."""

    def __init__(self, code: bytes) -> None:
        self.code = code
        self.characters: "list[Edit]" = []
        self.tabs: "list[Edit]" = []
        self.are_tabs_accepted = True  # by Python, since they are not mixed with spaces

    def refused(self) -> "list[Edit]":
        return self.characters + ([] if self.are_tabs_accepted else self.tabs)

    def mended(self, start: int, end: int) -> "Generator[None, None, str]":
        """The code with that part mended. If it has tabs, all go, or the rest would not fit it."""
        characters = yield from _within(self.characters, start, end)
        tabs = self.tabs if (yield from _within(self.tabs, start, end)) else []
        parts, kept = [], 0
        for first, last, plain in _merged(tabs, characters):
            if first >= kept:  # or it went with the indentation that it was in
                parts += [self.code[kept:first], plain]
                kept = last
            yield
        return b"".join(parts + [self.code[kept:]]).decode()


def _within(edits: "list[Edit]", start: int, end: int) -> "Generator[None, None, list[Edit]]":
    found = []
    for edit in edits:
        if edit[0] < end and edit[1] > start:
            found.append(edit)
        yield
    return found


def _merged(tabs: "list[Edit]", characters: "list[Edit]") -> "Iterator[Edit]":
    """In order. MicroPython would take quadratic time to sort them."""
    index = 0
    for edit in characters:
        while index < len(tabs) and tabs[index][0] <= edit[0]:
            yield tabs[index]
            index += 1
        yield edit
    yield from tabs[index:]


def find_strays(source: str, pasted_at: int = 0) -> "Generator[None, None, Strays]":
    """A string that is open at `pasted_at` may be still being typed, so no curly quote ends it."""
    strays = Strays(source.encode())
    if len(strays.code) == len(source) and "\t" not in source:
        return strays
    scanner = _Scanner(strays.code, pasted_at)
    while scanner.at < len(strays.code) or scanner.end_at_curly_quote():
        for _step in range(_STEPS_AT_A_TIME):
            scanner.step()
        yield
    strays.characters = scanner.edits
    if scanner.tabbed:
        width, strays.are_tabs_accepted = yield from tab_width(scanner.statements)
        if scanner.has_split_indent:
            width = PYTHONS_WIDTH
        for start, end, indent in scanner.tabbed:
            strays.tabs.append((start, end, expanded(indent, width)))
            yield
    return strays


class _String:
    def __init__(self, start: int, quote: bytes, count: int) -> None:
        self.start, self.quote, self.count = start, quote, count  # one quote, or three
        self.is_curly = self.has_fields = False
        # For each {field} that is open in an f-string, how many brackets are open in its code,
        # or None once its format has begun.
        self.fields: "list[int | None]" = []
        self.curly_end = 0  # the first curly quote that could end it, if no straight one does


class _Scanner:
    def __init__(self, code: bytes, pasted_at: int) -> None:
        self.at = 0
        self.edits: "list[Edit]" = []
        self.tabbed: "list[Edit]" = []  # indentations with tabs, and their other strays mended
        self.statements: "list[Statement]" = []
        self.has_split_indent = False  # by a backslash, after which Python counts it another way
        self._code, self._pasted_at = code, pasted_at
        self._strings: "list[_String]" = []  # those that are open, each in a field of the last
        self._brackets = 0
        self._word_start = 0  # of the name or number that ends here, if there is one
        self._last = b""  # of the code so far, but for spaces and comments; any word is "a"
        self._starts_line, self._line_start = True, 0
        self._indent: "list[bytes]" = []

    def step(self) -> None:
        string = self._strings[-1] if self._strings else None
        if self.at >= len(self._code):
            return
        if self._starts_line:
            self._read_indent()
        elif string and (not string.fields or string.fields[-1] is None):
            self._read_text(string)
        else:
            self._read_code(string)

    def end_at_curly_quote(self) -> bool:
        """For a string that has run out unclosed, as "this” does. Goes back to that quote."""
        string = self._strings[-1] if self._strings else None
        if not (string and string.curly_end) or string.start < self._pasted_at:
            return False
        while self.edits and self.edits[-1][0] >= string.curly_end:
            self.edits.pop()
        self.at = string.curly_end
        self._close(string)
        return True

    def _character(self, at: int) -> bytes:
        first = self._code[at] if at < len(self._code) else 0
        size = 1 if first < 0xC0 else 2 if first < 0xE0 else 3 if first < 0xF0 else 4
        return self._code[at : at + size]

    def _skip(self, kinds: "list[bool]") -> int:
        """Moves past such bytes, and gives how many. It is much faster than a step for each."""
        code, start = self._code, self.at
        at, end = start, min(start + _BYTES_A_STEP, len(code))
        while at < end and kinds[code[at]]:
            at += 1
        self.at = at
        return at - start

    def _take(self) -> bytes:
        """Moves past a character, and gives what it stands for."""
        character, start = self._character(self.at), self.at
        self.at += len(character)
        if character not in _PLAIN:
            return character
        self.edits.append((start, self.at, _PLAIN[character]))
        return _PLAIN[character]

    def _read_indent(self) -> None:
        self._indent.append(b" " * self._skip(_SPACES))
        character = self._character(self.at)
        if _PLAIN.get(character, character) in (b" ", b"\t", b"\f", b""):
            self._indent.append(self._take())
            return
        indent = b"".join(self._indent)
        if b"\t" in indent:
            self.tabbed.append((self._line_start, self.at, indent))
        is_blank = _PLAIN.get(character, character) in (b"\n", b"#")
        if not (is_blank or self._brackets or self._last == b"\\"):
            self.statements.append((indent, self._last == b":"))
            self.has_split_indent = self.has_split_indent or character == b"\\"
        if self._last == b"\\":
            self._last = b""
        self._starts_line, self._indent, self._word_start = False, [], self.at

    def _read_code(self, string: "_String | None") -> None:
        """Within a field of `string`, if there is one."""
        if self._skip(_SPACES):
            self._word_start = self.at
        if self._skip(_OF_WORDS):
            self._last = b"a"
            return
        start, character = self.at, self._character(self.at)
        is_letter = len(character) > 1 and character not in _PLAIN
        if is_letter or (character in _FIT_FOR_NAMES and self._is_in_name()):
            self.at, self._last = start + len(character), b"a"
            return
        plain = self._take()
        if plain == b"#":
            end = self._code.find(b"\n", start)
            self.at = len(self._code) if end < 0 else end
        elif plain == b"\n":
            self._starts_line, self._line_start = not string, self.at
        elif plain in (b'"', b"'"):
            self._open(start, plain)
        elif string:
            self._follow_field(string, plain)
        elif plain in (b"(", b"[", b"{"):
            self._brackets += 1
        elif plain in (b")", b"]", b"}"):
            self._brackets = max(self._brackets - 1, 0)
        if plain.strip() and plain != b"#":
            self._last = plain
        self._word_start = self.at

    def _is_in_name(self) -> bool:
        return self._word_start < self.at and not self._character(self._word_start).isdigit()

    def _follow_field(self, string: _String, plain: bytes) -> None:
        brackets = string.fields[-1] or 0
        if plain in (b"(", b"[", b"{"):
            string.fields[-1] = brackets + 1
        elif plain in (b")", b"]", b"}") and brackets:
            string.fields[-1] = brackets - 1
        elif plain == b"}":
            string.fields.pop()
        elif plain == b":" and not brackets:
            string.fields[-1] = None

    def _open(self, start: int, quote: bytes) -> None:
        """Its first quote has been taken."""
        is_curly = self.at - start > 1
        if is_curly:
            is_triple = self._are_quotes(start, quote, 3)
        else:
            is_triple = self._code[start : start + 3] == quote * 3
        string = _String(start, quote, 3 if is_triple else 1)
        string.is_curly = is_curly
        string.has_fields = self._code[self._word_start : start].lower() in _PREFIXES_WITH_FIELDS
        for _other in range(string.count - 1):
            self._take()
        self._strings.append(string)

    def _close(self, string: _String) -> None:
        for _quote in range(string.count):
            self._take()
        self._strings.pop()
        self._word_start = self.at

    def _read_text(self, string: _String) -> None:
        self._skip(_OF_TEXT)
        at, character = self.at, self._character(self.at)
        if _PLAIN.get(character, character) == string.quote:
            if self._code[at : at + string.count] == string.quote * string.count:
                self._close(string)
                return
            if self._are_quotes(at, string.quote, string.count) and not self._is_apostrophe(at):
                if string.is_curly:
                    self._close(string)
                    return
                string.curly_end = string.curly_end or at
        if character == b"\n" and string.count == 1:
            if not self.end_at_curly_quote():
                self._strings.pop()
            return
        self.at += len(character)
        if character == b"\\":
            self._read_escaped(string)
        elif character == b"{" and string.has_fields:
            self._word_start = self.at
            if self._character(self.at) == b"{" and not string.fields:
                self.at += 1
            else:
                string.fields.append(0)
        elif character == b"}" and string.fields:
            string.fields.pop()

    def _read_escaped(self, string: _String) -> None:
        character = self._character(self.at)
        if string.is_curly and _PLAIN.get(character) == string.quote:
            self._take()
        elif character not in (b"{", b"}"):  # which a backslash does not escape
            self.at += len(character)

    def _are_quotes(self, at: int, quote: bytes, count: int) -> bool:
        """Whether straight or curly."""
        for _quote in range(count):
            character = self._character(at)
            if _PLAIN.get(character, character) != quote:
                return False
            at += len(character)
        return True

    def _is_apostrophe(self, at: int) -> bool:
        """As in ‘don’t’."""
        character = self._character(at)
        return character == "’".encode() and self._character(at + len(character)).isalpha()
