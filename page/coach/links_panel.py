"""Sharing the game on the board, and opening one from a link or pasted moves."""

from engine.app.coach.guest import SideGame
from engine.app.coach.links import link_to, read_link, read_pasted
from engine.app.coach.practice import REMOTE
from engine.app.coach.review import Review
from engine.app.descriptions import game_title
from engine.app.match import Match
from engine.app.settings import Settings
from engine.app.speech import sentence
from engine.app.table import View
from engine.rules.catalog import all_games, game_from_key
from engine.rules.game import Game, MoveError
from page.coach.tools import go_to_board
from page.dom import by_id, create, on, set_attribute, set_text
from page.sharing import hide_link, page_url, show_link
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Event


class LinksPanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._link = ""  # the last one put in the box, which remote games also use
        self._shared = page.table
        self._game: "Game | None" = None
        for game in all_games():
            by_id("pasted-game").append(create("option", {"value": game.key}, game_title(game)))
        page.actions["coach.open"] = lambda details: None  # mounting has filled the drawer
        page.actions["coach.share"] = lambda button: self._share()
        page.actions["coach.open-moves"] = lambda button: self._open_pasted()
        page.handle("coach.link", self._open_link)
        on(by_id("pasted-moves"), "keydown", self._pressed)
        page.painters.append(self._paint)

    def _show(self, match: Match) -> None:
        guest = self._page.guest
        self._link = page_url() + link_to(guest.whole if isinstance(guest, Review) else match)
        show_link(self._page, self._link, "Link to this game")

    def _share(self) -> None:
        if self._page.session.settings.opponent == "remote" and not self._page.guest:
            self._page.messages.notice(REMOTE)
            return
        self._shared = self._page.table
        self._show(self._shared.view().match)
        by_id("share-link").focus()
        by_id("share-link").select()

    def _paint(self, view: View) -> None:
        if self._link and by_id("share-link").value != self._link:
            self._link = ""
        elif self._link and self._page.table is not self._shared:
            hide_link()
        elif self._link:
            self._show(view.match)
        if view.match.game is not self._game and not by_id("pasted-moves").value:
            self._game = view.match.game
            by_id("pasted-game").value = self._game.key

    def _open_link(self, query: "dict[str, str]", fragment: "dict[str, str]") -> None:
        page = self._page
        try:
            match, settings = read_link(query, fragment["moves"], page.session.settings.level)
        except MoveError as error:
            page.write_address()
            page.messages.notice("That link could not be opened. " + sentence(str(error)))
            return
        game = SideGame(match, settings, "Shared game", page.saves)
        page.lend_board(game, game.title)
        page.messages.say(game.introduction())

    def _pressed(self, event: "Event") -> None:
        if event.key == "Enter" and not event.shiftKey:
            event.preventDefault()
            self._open_pasted()

    def _open_pasted(self) -> None:
        page, field = self._page, by_id("pasted-moves")
        game = game_from_key(by_id("pasted-game").value)
        try:
            opened = read_pasted(field.value, game, page.session.settings.level)
        except MoveError as error:
            self._report("That could not be opened. " + sentence(str(error)))
        else:
            self._report("")
            self._lend(*opened)

    def _lend(self, match: Match, settings: Settings) -> None:
        game = SideGame(match, settings, "Shared game", self._page.saves)
        self._page.perform([("coach.lend", game), ("say", game.introduction())])
        go_to_board()

    def _report(self, problem: str) -> None:
        set_text(by_id("paste-problem"), problem)
        set_attribute(by_id("pasted-moves"), "aria-invalid", "true" if problem else None)
        if problem:
            self._page.messages.say(problem)
