"""What the next tournament is to be: who plays, which game, how often, and from what seed."""

from engine.app.view import Memo
from engine.documents import is_whole
from engine.features.arena.entrants import STUDENT, everyone_in
from engine.features.arena.gradual import Gradual
from engine.features.arena.tournament import MAX_GAMES, MAX_PLAYERS
from engine.features.chooser import game_button
from engine.features.lab import whole_number
from engine.rules.catalog import all_games
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.features.arena import panels
    from engine.features.arena.entrants import Entrant, Field, Group
    from engine.rules.game import Game

ITEM = "arena"
MAX_SEED = 999_999_999
_GAMES_A_PAIR = (2, 4, 10, 20)
_USUAL_GAMES_A_PAIR, _USUAL_TOTAL = 10, 600


class Form:
    def __init__(self, app: "App", field: "Field") -> None:
        self._app, self._saves, self._field = app, app.saves, field
        self.is_choosing = False  # and so the list is open, even above results
        self._typed_seed: "str | None" = None
        self._listed = Gradual(app, 12)
        self._count = 0  # of the players that there are to list
        self._groups: "list[Group]" = []  # on show
        self._panel = Memo()

    @property
    def game(self) -> "Game":
        key = self._saves.read(ITEM).text("game")
        games = all_games()
        return ([game for game in games if game.key == key] or games)[0]

    @property
    def seed(self) -> "int | None":
        """None if what has been typed will not do."""
        if self._typed_seed is None:
            return self._saves.read(ITEM).whole("seed", MAX_SEED, default=1)
        number = whole_number(self._typed_seed)
        return number if is_whole(number, 0, MAX_SEED) else None

    def ticked(self) -> "list[Entrant]":
        return self._ticked_in(self._field.groups(self.game))

    def games_a_pair(self, players: int) -> int:
        """As chosen, if that many fit. Otherwise the larger the field, the fewer."""
        chosen = self._saves.read(ITEM).whole("games", _GAMES_A_PAIR[-1], low=1)
        if chosen and self._total(players, chosen) <= MAX_GAMES:
            return chosen
        counts = self._counts(players, MAX_GAMES if chosen else _USUAL_TOTAL)
        return min(counts[-1], chosen or _USUAL_GAMES_A_PAIR)

    def use_game(self, key: str) -> None:
        self._saves.update(ITEM, {"game": key})

    def change(self, name: str, value: str) -> None:
        number = whole_number(value)
        if name not in ("games", "seed"):
            self._tick(self._field.groups(self.game), {name}, bool(value))
        elif is_whole(number, 0, MAX_SEED):
            self._saves.update(ITEM, {name: number})
        if name == "seed":
            self._typed_seed = value

    def tick_group(self, key: str, is_ticked: bool) -> None:
        """With no key, everyone."""
        groups = self._field.groups(self.game)
        chosen = everyone_in([group for group in groups if key in ("", group.key)])
        count = self._tick(groups, {each.key for each in chosen}, is_ticked)
        self._app.say(_summary(count))

    def choose_class(self, group: "Group") -> None:
        self._saves.update(ITEM, {"game": group.game, "games": None})
        keys = [each.key for each in group.entrants[:MAX_PLAYERS]]
        self._save_ticks(self._field.groups(self.game), keys)
        self.is_choosing = True
        if len(group.entrants) > MAX_PLAYERS:
            self._app.notify(_("Only the first {n} of the class are ticked.", n=MAX_PLAYERS))

    def follow(self) -> None:
        self._listed.follow(self._count)

    def panel(self, is_running: bool, has_results: bool) -> "panels.Arena":
        # While it runs the form is locked, and each of a bot's moves is an event.
        if not (is_running and self._groups):
            self._groups = self._field.groups(self.game)
        saved = None if is_running else self._saves.get(ITEM)
        inputs = (
            self._groups,
            saved,
            self._typed_seed,
            self.is_choosing,
            has_results,
            self._listed.count,
        )
        return self._panel.get(inputs, lambda: self._describe(is_running, has_results))

    def _describe(self, is_running: bool, has_results: bool) -> "panels.Arena":
        groups, game = self._groups, self.game
        ticked = {each.key for each in self._ticked_in(groups)}
        rows: "list[panels.Group]" = []
        self._count = 0
        for group in groups:
            room = max(self._listed.count - self._count, 0)
            self._count += len(group.entrants)
            rows.append(
                {
                    "key": group.key,
                    "title": group.title,
                    "entrants": [
                        {"name": each.key, "label": each.name, "chosen": each.key in ticked}
                        for each in group.entrants[:room]
                    ],
                }
            )
        return {
            "summary": _summary(len(ticked)),
            "problem": _too_many(len(ticked)),
            "is_open": self.is_choosing or not has_results,
            "has_results": has_results,
            "groups": rows,
            "game": game_button(game),
            "counts": [{"value": n, "label": n} for n in self._counts(len(ticked), MAX_GAMES)],
            "count": self.games_a_pair(len(ticked)),
            "seed": self.seed if self._typed_seed is None else self._typed_seed,
            "is_seed_wrong": self.seed is None,
            "button": _("Stop") if is_running else _("Run"),
            "is_running": is_running,
        }

    def _ticked_in(self, groups: "list[Group]") -> "list[Entrant]":
        """One that is new to the form is ticked if there is room, unless it is a student."""
        item = self._saves.read(ITEM)
        ticked, left_out = set(item.words("ticked")), set(item.words("left_out"))
        everyone = everyone_in(groups)
        room = MAX_PLAYERS - len([each for each in everyone if each.key in ticked])
        new = [each.key for each in everyone if not (each.key in ticked or each.key in left_out)]
        ticked.update([key for key in new if not key.startswith(STUDENT)][: max(room, 0)])
        return [each for each in everyone if each.key in ticked]

    def _tick(self, groups: "list[Group]", keys: "set[str]", is_ticked: bool) -> int:
        """Gives how many are then ticked."""
        ticked = [each.key for each in self._ticked_in(groups) if each.key not in keys]
        ticked += sorted(keys) if is_ticked else []
        self._save_ticks(groups, ticked)
        self.is_choosing = True
        return len(ticked)

    def _save_ticks(self, groups: "list[Group]", ticked: "list[str]") -> None:
        """Those left out of another game's list stay so."""
        on_show = [each.key for each in everyone_in(groups)]
        left_out = set(self._saves.read(ITEM).words("left_out") + on_show) - set(ticked)
        kept = [key for key in left_out if not key.startswith(STUDENT)]
        self._saves.update(ITEM, {"ticked": " ".join(ticked), "left_out": " ".join(sorted(kept))})

    def _counts(self, players: int, most: int) -> "list[int]":
        return [n for n in _GAMES_A_PAIR if self._total(players, n) <= most] or [_GAMES_A_PAIR[0]]

    def _total(self, players: int, games_a_pair: int) -> int:
        return players * (players - 1) // 2 * games_a_pair


def _too_many(ticked: int) -> str:
    if ticked <= MAX_PLAYERS:
        return ""
    return _("At most {n} can play, so untick {extra}.", n=MAX_PLAYERS, extra=ticked - MAX_PLAYERS)


def _summary(ticked: int) -> str:
    return ngettext("{count} player ticked", "{count} players ticked", ticked)
