"""The finished games, in pages of the saves, so that ending a game touches only the newest few."""

from engine.app.saves import Saves
from engine.documents import is_whole
from engine.rules.notation import format_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.documents import Document
    from engine.rules.match import Match

ITEM = "history"
MAX_GAMES = 500
_GAMES_A_PAGE = 20
_PAGES = MAX_GAMES // _GAMES_A_PAGE + 1  # the newest may hold only one
_PREFIX = ITEM + "/"


def record(app: "App", slot: str, match: "Match", side: str, result: str, **more: object) -> None:
    """`more` may give the two players' `names`, the ladder's `rung`, and `practice`."""
    saves, page = app.saves, _newest_page(app.saves)
    game = {name: value for name, value in more.items() if value}
    game.update(slot=slot, moves=format_moves(match.game, match.moves), side=side, result=result)
    game["at"] = app.device.minutes()
    games = _games_on(saves, page)
    if len(games) >= _GAMES_A_PAGE:
        page, games = page + 1, []
        saves.put(_PREFIX + str(page - _PAGES), {})
    saves.put(ITEM, {"page": page})
    saves.put(_PREFIX + str(page), {"games": games + [game]})


def revision(saves: Saves) -> object:
    """Differs whenever the games do."""
    return saves.text(ITEM), saves.text(_PREFIX + str(_newest_page(saves)))


def pages(saves: Saves) -> "list[int]":
    """The newest first."""
    newest = _newest_page(saves)
    return list(range(newest, max(newest - _PAGES, -1), -1))


def read_page(saves: Saves, page: int) -> "list[Document]":
    """The newest first. Their values are unchecked."""
    return [game for game in reversed(_games_on(saves, page)) if isinstance(game, dict)]


def clear(saves: Saves) -> None:
    for name in saves.names():
        if name.startswith(_PREFIX):
            saves.put(name, {})
    saves.put(ITEM, {"page": 0})


def _games_on(saves: Saves, page: int) -> "list[object]":
    games = saves.get(_PREFIX + str(page)).get("games", [])
    if isinstance(games, list):
        return games
    saves.report_damage()
    return []


def _newest_page(saves: Saves) -> int:
    page = saves.get(ITEM).get("page")
    if is_whole(page, 0, 10**8):
        return page
    if saves.text(ITEM) is None:
        return 0
    numbers = [name[len(_PREFIX) :] for name in saves.names() if name.startswith(_PREFIX)]
    return max([int(n) for n in numbers if 0 < len(n) < 9 and not n.strip("0123456789")] + [0])
