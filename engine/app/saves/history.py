"""The newest finished games, in pages of the saves, where a game is stored as its last move is.

A page that is full moves on to the archive.
"""

from engine.app.saves import archive
from engine.app.saves.fields import is_object
from engine.app.saves.items import Saves
from engine.app.slices import in_slices
from engine.documents import NewerVersion
from engine.rules.notation import format_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.app import App
    from engine.documents import Document
    from engine.rules.match import Match

ITEM = "history"
PREFIX = ITEM + "/"
GAMES_A_PAGE = 20


def record(app: "App", slot: str, match: "Match", side: str, result: str, **more: object) -> None:
    saves, page = app.saves, _newest_page(app.saves)
    more["setup"] = match.set_up
    game = {name: value for name, value in more.items() if value}
    game.update(slot=slot, moves=format_moves(match.game, match.moves), side=side, result=result)
    game["at"] = app.device.minutes()
    games = games_on(saves, page)
    if len(games) >= GAMES_A_PAGE:
        page, games = page + 1, []
    saves.put_all({ITEM: {"page": page}, PREFIX + str(page): {"games": games + [game]}})
    if saves.text(PREFIX + str(page - 1)) and not saves.is_newer:
        app.start(_move_full_pages(app))


def revision(saves: Saves) -> object:
    """Differs whenever the games do."""
    return saves.text(ITEM), saves.text(PREFIX + str(_newest_page(saves)))


def pages(saves: Saves) -> "list[int]":
    """Those that are still in the saves, oldest first."""
    numbers = [name[len(PREFIX) :] for name in saves.names() if name.startswith(PREFIX)]
    return sorted([int(n) for n in numbers if 0 < len(n) < 9 and not n.strip("0123456789")])


def games_on(saves: Saves, page: int) -> "list[Document]":
    """Oldest first. Their values are unchecked."""
    return saves.read(PREFIX + str(page)).rows("games", is_object)


async def clear(app: "App") -> None:
    """Raises OSError or NewerVersion if the archive could not be cleared as well."""
    try:
        await archive.clear(app.records)
    finally:
        _remove(app.saves, pages(app.saves))
        app.saves.put(ITEM, {"page": 0})


async def _move_full_pages(app: "App") -> None:
    """They stay in the saves until the archive is known to have them."""
    saves = app.saves

    def new_pages(numbers: "list[int]") -> "Generator[None, None, list[Document]]":
        new = []
        for number in numbers:
            games = games_on(saves, number)
            if games and not index.has(number, games):
                new.append(archive.page_of(archive.mark_of(number, games), games))
            yield
        return new

    try:
        index, newest = await archive.read_index(app.records), _newest_page(saves)
        full = [number for number in pages(saves) if number < newest][: archive.MOST_AT_ONCE]
        new = await in_slices(app.device.clock, new_pages(full))
        if not new or await archive.append(app.records, index, new):
            _remove(saves, full)
    except (OSError, NewerVersion):
        pass  # the end of the next game tries again


def _remove(saves: Saves, numbers: "list[int]") -> None:
    saves.put_all({PREFIX + str(number): {} for number in numbers})


def _newest_page(saves: Saves) -> int:
    if saves.text(ITEM) is None:
        return 0
    page = saves.read(ITEM).whole("page", 10**8, default=-1)
    return page if page >= 0 else max(pages(saves) + [0])
