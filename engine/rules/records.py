"""A game's moves as people write them: numbered, run together, with sides, or as the keys 1 to 9.

Whatever could be read in two ways is refused.
"""

from engine.rules.game import Game, MalformedMove
from engine.rules.match import Match, side_to_move
from engine.rules.notation import COLUMNS, cell_name, check_length, parse_cells
from engine.text import _

DIGITS = "0123456789"
_LATIN = COLUMNS + DIGITS
_LAST_OF_ONE_DIGIT = 9  # of the rows
_PUNCTUATION = " \t\r\n\f\v,;.:!?*#+=_|/-–—−<>→•·…()[]{}\"'`“”‘’«»"
# Zero-width characters, marks of direction and the soft hyphen.
_UNSEEN = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067"
_UNSEEN += "\u2068\u2069\ufe0f\ufeff"
_ALIKE = {"、": ",", "。": ".", "،": ",", "×": "x", "½": "1/2"}
_SPACES = "\x1c\x1d\x1e\x1f\x85\u00a0\u1680\u2028\u2029\u202f\u205f\u3000"
_FILLERS = ("my", "the", "game", "moves", "and", "then")
_ENDINGS = ["1-0", "0-1", "1/2-1/2", "draw"]
_ENDINGS += [side + end for side in "xo" for end in (" wins", " won", " to play", " to move")]


class Word:
    def __init__(self, gap: str, text: str, size: int) -> None:
        self.gap = gap  # the spaces and punctuation before it
        self.text = text
        # Its sides, squares and numbers on a board of that size, if that is all it is.
        self.parts = _parts_of(text.lower(), size)

    @property
    def has_squares(self) -> bool:
        return any(_is_square(part) for part in self.parts)


def plain(text: str) -> str:
    """Without what editors, chat apps, and East Asian and Arabic keyboards do to the characters."""

    def usual(letter: str) -> str:
        if "\uff01" <= letter <= "\uff5e":
            return chr(ord(letter) - 0xFEE0)
        if "\u0660" <= letter <= "\u0669" or "\u06f0" <= letter <= "\u06f9":
            return str(ord(letter) % 16)
        is_space = letter in _SPACES or "\u2000" <= letter <= "\u200a"
        return " " if is_space else _ALIKE.get(letter, letter)

    # Each different letter once, since going through a long game's one by one holds up the page.
    for letter in set(text):
        text = text.replace(letter, "" if letter in _UNSEEN else usual(letter))
    return text


def columns_of(size: int) -> str:
    """The letters that make a word look like a square, so that d4 on 3×3 is named as a bad move."""
    return COLUMNS[: max(size, _LAST_OF_ONE_DIGIT)]


def words_of(text: str, size: int = 3) -> "list[Word]":
    """Of plain text. One ends where its alphabet does, as before an emoji."""
    words, gap, word, was_latin = [], "", "", False
    for letter in text + " ":
        is_latin = letter.lower() in _LATIN
        if word and (letter in _PUNCTUATION or is_latin != was_latin):
            words.append(Word(gap, word, size))
            gap = word = ""
        if letter in _PUNCTUATION:
            gap += letter
        else:
            word, was_latin = word + letter, is_latin
    return words


def read_record(game: Game, text: str) -> Match:
    """Raises a MoveError that names the cause."""
    check_length(game, text)
    text = _without_ending(plain(text))
    words = [word for word in words_of(text, game.size) if word.text.lower() not in _FILLERS]
    if not words and text.strip(" \t\r\n\f\v,;"):
        raise MalformedMove(_("there are no moves in it; write them like b2 a1 c3"))
    if words and all(word.parts and not word.has_squares for word in words):
        words = _keys_as_squares(game, words)

    squares: "list[str]" = []
    sides, numbers, depth, in_brackets = [], [], 0, set()
    for word, next_gap in zip(words, [word.gap for word in words[1:]] + ["."]):
        depth = max(0, depth + _count(word.gap, "([{") - _count(word.gap, ")]}"))
        for part in word.parts or [""]:
            if part in ("x", "o"):
                sides.append(part.upper())
            elif part == word.text and _is_number(part):
                numbers.append((int(part), len(squares), next_gap))
            else:
                squares.append(part if _is_square(part) else word.text)
                in_brackets.add(depth > 0)
    if numbers:
        _check_rows_apart(words)
    if len(in_brackets) > 1:
        raise MalformedMove(_("the part in brackets may not have been played; take it out"))
    match = Match(game, parse_cells(game, " ".join(squares)))
    _check_numbers(numbers)
    _check_sides(sides, len(match.moves))
    return match


def _is_square(part: str) -> bool:
    return len(part) > 1 and part[0] in COLUMNS


def _is_number(text: str) -> bool:
    return bool(text) and not text.strip(DIGITS)


def _count(text: str, letters: str) -> int:
    return sum([text.count(letter) for letter in letters])


def _parts_of(word: str, size: int) -> "list[str]":
    """Where o is a column, it is a side unless a row follows it: oo8 is O's move to o8."""
    if _is_number(word):
        return [word]
    parts: "list[str]" = []
    columns = columns_of(size)
    for letter in word:
        last = parts[-1] if parts else ""
        starts_row = len(last) == 1 and last in columns and letter in "123456789"
        ends_row = len(last) == 2 and size > _LAST_OF_ONE_DIGIT and letter in DIGITS
        if starts_row or ends_row:
            parts[-1] += letter
        elif letter in "xo" or letter in columns or (letter in DIGITS and last in ("x", "o")):
            parts.append(letter)
        else:
            return []
    is_whole = all(len(part) > 1 or part in "xo" + DIGITS for part in parts)
    return parts if is_whole else []


def _without_ending(text: str) -> str:
    """Such as 1-0, or X wins."""
    body = text.rstrip(" \t\r\n.!)")
    for ending in _ENDINGS:
        rest = body[: -len(ending)]
        if body.lower().replace("–", "-").endswith(ending) and rest and rest[-1] in " \t\r\n(,;":
            return rest
    return text


def _keys_as_squares(game: Game, words: "list[Word]") -> "list[Word]":
    next_gaps = [word.gap for word in words[1:]] + [""]
    is_numbered = words[0].text == "1" and next_gaps[0].strip(" ") in (".", ")", ":")
    named = []
    for word, next_gap in zip(words, next_gaps):
        is_key = not (is_numbered and next_gap.strip(" ") in (".", ")", ":"))
        letters = [_key_as_square(game, each) for each in word.text] if is_key else [word.text]
        named.append(Word(word.gap, "".join(letters), game.size))
    gaps, are_bare = next_gaps[:-1], not is_numbered and all(_is_number(w.text) for w in words)
    are_paired = len(gaps) > 2 and len(set(gaps[::2])) == 1 and not set(gaps[::2]) & set(gaps[1::2])
    are_paired = are_paired or (len(words) == 2 and "(" in words[0].gap)
    if are_bare and (are_paired or (gaps and any(len(word.text) > 1 for word in words))):
        raise MalformedMove(_("those numbers may be rows and columns; write squares like b2 a1"))
    return named


def _key_as_square(game: Game, letter: str) -> str:
    if letter not in DIGITS:
        return letter
    if game.size != 3:
        raise MalformedMove(_("only a 3×3 board has numbered squares; write them like b2 a1"))
    if letter == "0":
        raise MalformedMove(_("there is no square 0; they run from 1 at top left to 9"))
    return cell_name(game, int(letter) - 1)


def _check_rows_apart(words: "list[Word]") -> None:
    """From the moves' numbers: 1.a12.b1 may start with a1 or with a12."""
    for word, following in zip(words, words[1:]):
        if following.gap in (".", ")", ":") and word.has_squares and len(word.parts[-1]) > 2:
            digit = int(word.parts[-1][-1])
            raise MalformedMove(_("{n} may be a square or a move's number", n=digit))


def _check_numbers(numbers: "list[tuple[int, int, str]]") -> None:
    """Each with the moves before it and the gap after it. They count moves, or pairs of moves."""
    if len(numbers) == 1 and not _count(numbers[0][2], ".):"):
        raise MalformedMove(_("{n} may be a square or a move's number", n=numbers[0][0]))
    by_move = [n for n, made, gap in numbers if n != made + 1]
    by_pair = [
        n
        for n, made, gap in numbers
        if n != made // 2 + 1 or (made % 2 and not (".." in gap or "…" in gap))
    ]
    if by_move and by_pair:
        cause = _("the number {n} does not fit the moves before it", n=max(by_move[0], by_pair[0]))
        raise MalformedMove(cause)


def _check_sides(sides: "list[str]", moves: int) -> None:
    if sides and len(sides) != moves:
        raise MalformedMove(_("not every move has its X or O; list them in the order played"))
    for index, side in enumerate(sides):
        if side != side_to_move(index):
            cause = _(
                "move {n} is marked {side}, but X goes first and the sides take turns",
                n=index + 1,
                side=side,
            )
            raise MalformedMove(cause)
