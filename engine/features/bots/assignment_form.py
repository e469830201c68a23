"""Where a teacher writes an assignment, and gets its link."""

from engine.app.address import MAX_LENGTH, query_of, repaired
from engine.app.effects import Focus, Sleep
from engine.app.saves.fields import MAX_COUNT, Fields
from engine.app.screen import Screen
from engine.bots.checks import BASICS, checks_of, counted_in, title_of
from engine.bots.forfeit import MAX_SOURCE
from engine.documents import BadDocument
from engine.features.bots.assignment import PREFIX, Assignment, written_here
from engine.features.bots.assignment_link import (
    MAX_BYTES,
    NAME,
    SIGN,
    packed,
    read_link,
    write_link,
)
from engine.features.bots.signature import unsigned
from engine.features.chooser import choose_game, game_button
from engine.rules.catalog import DEFAULT_GAME, game_from_key, make_game
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.documents import Document
    from engine.features.bots.feature import Bots
    from engine.features.play.sharing import Sharing

MAX_WRITTEN = 40
_LONGEST_FIELD = 2 * MAX_SOURCE  # which is kept, so that a text that is too long can be cut down
_PAUSE_SECONDS = 0.3  # in typing, before the link is measured again
_NO_LINK = N_("There is no link yet: {cause}.")


class AssignmentForm(Screen):
    """A draft is saved from its first change."""

    section, view = "lab", "teach"

    def __init__(self, bots: "Bots", sharing: "Sharing") -> None:
        super().__init__(bots.app)
        self.title, self._bots, self._sharing = _("Set an assignment"), bots, sharing
        self._saves, self._id, self._size = bots.app.saves, "", 0
        self._shared: "Document | None" = None  # as the link on show has it

    @property
    def draft(self) -> Assignment:
        item = self._saves.read(PREFIX + self._id)
        return Assignment(item if item.saved.get("id") == self._id else Fields(_blank(self._id)))

    def open(self, wanted: str = "") -> None:
        ids = [each.id for each in written_here(self._saves)]
        self._id = ([each for each in (wanted, self._id) if each in ids] + ids[-1:] + [""])[0]
        self._id = self._id or self._new_id()
        self.app.show(self)

    def address(self) -> str:
        return query_of(self.place() + [("id", self._id)])

    def follow(self) -> None:
        document = self.draft.document()
        self.job.follow(document, self._measure)
        if self._shared not in (None, document):
            self._shared = None
            self._sharing.on_close()

    def fill(self, view: "View") -> None:
        draft, written, item = self.draft, written_here(self._saves), PREFIX + self._id
        is_kept = self._id in [each.id for each in written]
        starters = [("", _("The plain starter"))] + [
            (b.key, b.name) for b in self._bots.store.all()
        ]
        used = -(-100 * self._size // MAX_BYTES)
        view.panels["assignment-form"] = {
            "written": [
                {"value": each.id, "label": each.title or _("Untitled")}
                for each in written + ([] if is_kept else [draft])
            ],
            "id": self._id,
            "is_kept": is_kept,
            "is_unsaved": self._saves.is_unsaved(item),
            "is_shared": self._saves.read(item).flag("shared"),
            "title": draft.typed_title,
            "instructions": draft.instructions,
            "starter": draft.starter,
            "starters": [{"value": key, "label": name} for key, name in starters],
            "game": game_button(draft.game),
            "checks": [
                {
                    "key": key,
                    "title": title_of(draft.game, key),
                    "is_counted": key in draft.counted,
                    "is_fixed": key in BASICS,
                }
                for key in checks_of(draft.game)
            ],
            "shows_solutions": draft.shows_solutions,
            "used": min(used, 100) / 100,
            "room": _("Room left in the link: {n}%", n=max(100 - used, 0)),
            "problem": _problem(draft, self._size) if draft.title else "",
        }

    def on_type(self, title: str, instructions: str, starter: str) -> None:
        texts = {"title": title, "instructions": instructions, "starter": starter}
        self._change({name: text[:_LONGEST_FIELD] for name, text in texts.items()})

    def on_set(self, name: str, value: str) -> None:
        """Any other name is a check's."""
        draft = self.draft
        if name == "solutions":
            self._change({name: bool(value)})
        else:
            chosen = [key for key in draft.counted if key != name] + ([name] if value else [])
            self._change({"checks": " ".join(counted_in(draft.game, chosen))})

    async def on_choose_game(self) -> None:
        await choose_game(self.app, "assignment-game", self.draft.game, self._use_game)

    def _use_game(self, game_key: str) -> None:
        draft = self.draft
        left_out = [key for key in checks_of(draft.game) if key not in draft.counted]
        chosen = [key for key in checks_of(game_from_key(game_key)) if key not in left_out]
        self._change({"game": game_key, "checks": " ".join(chosen)})

    def on_pick(self, name: str, value: str) -> None:
        self._id = value

    def on_take_starter(self, key: str) -> None:
        bot = self._bots.store.get(key)
        starter = unsigned(bot.source) if bot.exists else _stub()
        self._change({"starter": starter}, _("The starter code was replaced."))

    def on_new(self) -> None:
        self._begin({})

    def on_duplicate(self) -> None:
        self._begin(self.draft.document())

    def on_delete(self) -> None:
        name, title = self._id, self.draft.title or _("Untitled")
        item = self._saves.get(PREFIX + name)
        self._saves.put(PREFIX + name, {})
        self.open()
        self._offer_undo(_("{name} was deleted.", name=title), name, item)

    async def on_edit_link(self, text: str) -> None:
        _before, found, code = repaired(text[: 4 * MAX_LENGTH]).lower().partition(NAME + "=")
        try:
            if not (found or SIGN + "=1" in text):
                raise BadDocument(_("it is not the link of an assignment"))
            assignment = await read_link(code)
        except BadDocument as error:
            self.app.notify(_("That link could not be opened: {cause}.", cause=error))
            return
        if self._saves.get(PREFIX + assignment.id) or self._has_room():
            self._id = assignment.id
            opened = _("The form now has what that link holds.")
            self._change(dict(assignment.document(), shared=True), opened)
            self.app.emit(Focus("assignment-title"))

    async def on_share(self) -> None:
        draft = self.draft
        address = await self._link(draft)
        if address and self.app.screen is self and self.draft.document() == draft.document():
            self._change({"shared": True, "place": self._next_place()})
            self._shared = draft.document()
            self._sharing.open((_("Link to this assignment"), address))
            self.app.emit(Focus("share-link"))
            await self.app.load("friends")  # which adds the button for a QR code

    async def on_try(self) -> None:
        address = await self._link(self.draft)
        if address and self.app.screen is self:
            await self._bots.open_assignment(address.partition(NAME + "=")[2], self)

    async def _link(self, draft: Assignment) -> str:
        """Its address, which has been read back. With none, the teacher has been told why."""
        try:
            size, data = await packed(draft)
            problem = _problem(draft, size)
            if not problem:
                address = write_link(data)
                await read_link(address.partition(NAME + "=")[2])
                return address
        except (OSError, BadDocument) as error:
            problem = _(_NO_LINK, cause=error)
        self.app.notify(problem)
        if not draft.title:
            self.app.emit(Focus("assignment-title"))
        return ""

    async def _measure(self) -> None:
        await Sleep(_PAUSE_SECONDS)
        try:
            self._size, _data = await packed(self.draft)
        except OSError:
            self._size = 0  # asking for the link names the cause

    def _change(self, changes: "Document", undoable: str = "") -> None:
        name = PREFIX + self._id
        before = self._saves.get(name)
        if before.get("id") != self._id:
            self._saves.put(name, dict(_blank(self._id), place=self._next_place()))
        self._saves.update(name, changes)
        if undoable:
            self._offer_undo(undoable, self._id, before)

    def _offer_undo(self, words: str, name: str, item: "Document") -> None:
        after = self._saves.get(PREFIX + name)

        def undo() -> None:
            self._saves.put(PREFIX + name, item)
            self.open(name)

        self.app.notify(words, undo=undo, holds=lambda: self._saves.get(PREFIX + name) == after)

    def _begin(self, fields: "Document") -> None:
        if self._has_room():
            self._id = self._new_id()
            if fields:
                self._change(dict(fields, id=self._id))
                self.app.acknowledge(_("This is the copy. Students will start it afresh."))
            self.app.emit(Focus("assignment-title"))

    def _has_room(self) -> bool:
        has_room = len(written_here(self._saves)) < MAX_WRITTEN
        if not has_room:
            cause = _("{n} are kept already, so delete one first", n=MAX_WRITTEN)
            self.app.notify(_("There is no room for another assignment: {cause}.", cause=cause))
        return has_room

    def _new_id(self) -> str:
        return self.app.device.secret(8)

    def _next_place(self) -> int:
        places = [self._saves.read(PREFIX + a.id).whole("place") for a in written_here(self._saves)]
        return min(max(places + [0]) + 1, MAX_COUNT)


def _blank(name: str) -> "Document":
    checks = " ".join(checks_of(make_game(DEFAULT_GAME)))
    return {"id": name, "game": DEFAULT_GAME, "starter": _stub(), "checks": checks}


def _stub() -> str:
    comment = _("This takes the first free square. Choose a better one.")
    return f"def move(board):\n    # {comment}\n    return board.legal_moves[0]\n"


def _problem(draft: Assignment, size: int) -> str:
    cause = draft.objection()
    if not cause and size > MAX_BYTES:
        excess = -(-100 * (size - MAX_BYTES) // size)
        cause = _("it is too long, so cut about {n}% of the instructions and code", n=excess)
    return _(_NO_LINK, cause=cause) if cause else ""
