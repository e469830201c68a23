"""The one reader of games from outside: a link as mail and chat leave it, or a record."""

from engine.app.address import MAX_LENGTH, Address, query_of, repaired
from engine.app.settings import Settings, game_pairs
from engine.rules.diagrams import looks_drawn
from engine.rules.game import Game, MalformedMove, MoveError
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_cells
from engine.rules.records import DIGITS, Word, columns_of, plain, read_record, words_of
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Decoder

_MARKER = "moves="
_MOST_LINKS = 8
_PROOFPOINT = "/v2/url?u="
_DOTS = ("…", "...")


def read_game(text: str, game: Game, decode: "Decoder") -> "tuple[Match, Address | None]":
    """With its link, which names its own game; a record is one of `game`. Raises MoveError."""
    if len(text) > MAX_LENGTH and "://" in text[:MAX_LENGTH]:
        raise MalformedMove(_("the text is longer than {n} characters", n=MAX_LENGTH))
    links = _links_in(text, game, decode) if len(text) <= MAX_LENGTH else []
    matches = [read_link(link) for link in links[:_MOST_LINKS]]
    if len(links) > _MOST_LINKS or len({match.key for match in matches}) > 1:
        raise MalformedMove(_("it has links to more than one game; open one at a time"))
    if links:
        return matches[0], links[0]
    if "://" in text:
        raise MalformedMove(_("the link holds no moves; a shared game has #moves= in it"))
    return _read_record(game, text), None


def read_link(address: Address) -> Match:
    """Of an address with #moves=. Raises MoveError."""
    game, text = _game_of(address), address.fragment["moves"]
    match = _read_record(game, text, is_in_link=True)
    set_up = address.number("setup", 0) if game.can_be_set_up else 0
    return Match(game, match.moves, set_up, match.position)


def may_be_cut_short(address: Address) -> bool:
    first_word = (address.fragment["moves"].split() or [""])[0]
    return any(dots in first_word for dots in _DOTS)


def _read_record(game: Game, text: str, is_in_link: bool = False) -> Match:
    try:
        if is_in_link and _is_as_written(game, text):  # a long game's words are slow to weigh
            return Match(game, parse_cells(game, text))
        if is_in_link:
            moves = _with_rows_joined(plain(text), game.size)
            return read_record(game, _without_words_after(moves, game.size))
        return read_record(game, text)
    except MalformedMove:
        if len(text) <= MAX_LENGTH and looks_drawn(text):
            raise MalformedMove(
                _("that is a position, which only Open a game on Learn takes")
            ) from None
        raise


def _is_as_written(game: Game, text: str) -> bool:
    """By this game, with nothing that a mail or a chat has done to it."""
    try:
        return format_moves(game, parse_cells(game, text)) == text
    except MoveError:
        return False


def _game_of(address: Address) -> Game:
    """Elsewhere an unknown value falls back to its default, but these moves need their own game."""
    asked = {}
    for name in ("game", "line", "misere"):
        early, late = (
            plain(part.get(name, "")).strip().lower() for part in (address.query, address.fragment)
        )
        late = words_of(late)[0].text if words_of(late) else ""  # a sentence may go on after it
        asked[name] = early + "," + late if early and late not in ("", early) else early or late
    game = Settings(asked).game
    known = {"game": [game.name]}
    if len(game.line_lengths) > 1:
        known["line"] = [str(game.line)]
    if game.line_lengths:
        known["misere"] = ["0", "1"]
    for name in sorted(known):
        if asked[name] not in known[name] + [""]:
            part = name + "=" + asked[name][:20]
            raise MalformedMove(_("the link asks for {part}, which is no game here", part=part))
    return game


def _links_in(text: str, game: Game, decode: "Decoder") -> "list[Address]":
    text = plain(text).lower().replace("\r", "").replace("\\", "")  # Markdown escapes & and #
    if "=3d" in text:  # the raw text of a mail
        text = text.replace("=\n", "").replace("=3d", "=")
    lines = [line.strip().lstrip("> ") for line in text.split("\n")]
    text = repaired(_without_proofpoint(_unwrapped(lines)))
    pieces = (text if _MARKER in text else repaired("".join(lines))).split(_MARKER)
    links = []
    for before, after in zip(pieces, pieces[1 : _MOST_LINKS + 2]):
        start = "".join(before.rpartition("://")[2].split()).rstrip("#*?&")
        if "://" not in before and "?game=" not in start and "&game=" not in start:
            # Only the end of a link: what it does not say is as the reader has chosen.
            own = start[start.find("game=") :] if "game=" in start else ""
            has_query = any(name in start for name in ("misere=", "line=", "/"))
            start = "?" + own if own else start if has_query else query_of(game_pairs(game))
        links.append(Address(start + "#" + _MARKER + after, decode))
    return links


def _unwrapped(lines: "list[str]") -> str:
    """Joins the lines that a mail program broke within a square or an escape."""
    text = lines[0]
    for line in lines[1:]:
        is_in_square = text[-2:-1] in (",", "=") and line[:1] in DIGITS and text[-1] not in DIGITS
        text += line if is_in_square or "%" in text[-2:] else "\n" + line
    return text


def _without_proofpoint(text: str) -> str:
    """Proofpoint's mail filter wraps a link, with - for each % and _ for each /."""
    parts = text.split(_PROOFPOINT)
    for index in range(1, len(parts)):
        link, sign, rest = parts[index].partition("&")
        parts[index] = link.replace("-", "%").replace("_", "/").replace("%2d", "-") + sign + rest
    return _PROOFPOINT.join(parts)


def _with_rows_joined(text: str, size: int) -> str:
    """A mail program may break a line between the two digits of a row, as in h8,j1 and 0,k11."""
    text, *lines = text.split("\n")
    rows = [str(row) for row in range(10, size + 1)]
    for line in lines:
        first = words_of(line[:3], size)[:1]
        ends_in_square = text[-3:-2] in ("", ",") and text[-2:-1].isalpha()
        if not (ends_in_square and first and text[-1] + first[0].gap + first[0].text in rows):
            text += "\n"
        elif line[1:2] not in ("", ","):
            raise _ambiguous(first[0])
        text += line
    return text


def _without_words_after(text: str, size: int) -> str:
    """A mistyped move is left in, so that it is named."""
    words = words_of(text, size)
    count = 0
    while count < len(words) and words[count].parts:
        count += 1
    is_bare = not text.lower().strip(columns_of(size) + " ,;\t\n" + DIGITS)
    if is_bare and all(word.has_squares for word in words):
        return text
    are_keys = not any(word.has_squares for word in words[:count])
    is_move = [word.has_squares or (are_keys and word.text.isdigit()) for word in words]
    has_commas = count > 0 and is_move[0] and (count == 1 or _has_comma(words[1].gap))
    end = _end_of_commas(words, is_move) if has_commas else _end_of_record(words, count)
    rest = text[sum([len(word.gap + word.text) for word in words[:end]]) :]
    if any(rest.startswith("," + dots) for dots in _DOTS):
        raise MalformedMove(_("the link has been cut short; ask for the whole of it"))
    if end < len(words) and (not end or _is_mistyped(words[end])):
        return text
    return text[: len(text) - len(rest)]


def _end_of_commas(words: "list[Word]", is_move: "list[bool]") -> int:
    """A link that this game wrote has only commas in it, so it ends at anything else."""
    end = 1
    while end < len(words) and is_move[end] and _has_comma(words[end].gap):
        if words[end].gap.replace("\n", "") not in (",", ";", words[1].gap) and not all(is_move):
            break
        end += 1
    if end < len(words) and is_move[end]:
        is_listed = any(_has_comma(word.gap) for word in words[end : end + 2])
        if all(is_move) or is_listed or words[end].gap == "\n":
            raise _ambiguous(words[end])
    return end


def _end_of_record(words: "list[Word]", count: int) -> int:
    if any(word.has_squares for word in words[count:]) or count == len(words):
        return len(words)
    moves = [n for n in range(count) if words[n].has_squares]
    if count and not moves and words[count - 1].text.isdigit():
        raise _ambiguous(words[count - 1])
    return moves[-1] + 1 if moves else count


def _ambiguous(word: Word) -> MalformedMove:
    return MalformedMove(_("{word} may be a move, or a word after the link", word=word.text[:12]))


def _has_comma(gap: str) -> bool:
    return gap.strip() in (",", ";")


def _is_mistyped(word: Word) -> bool:
    """It is joined to the list, or is shaped like a square on a list with spaces."""
    is_like_square = not word.parts and word.text[1:2] in tuple(DIGITS) and not word.text[3:]
    is_joined = word.gap[:1] in (",", ";") and len((word.gap + ".").split()) == 1
    return is_joined or (is_like_square and word.text[0].isalpha())
