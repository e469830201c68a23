"""Stepping through a game, with a judgement of each move."""

from engine.app.coach.guest import Guest, SideGame, settings_for
from engine.app.coach.judgement import Judgement, turning_point
from engine.app.coach.marks import mark_reason
from engine.app.coach.reasons import Reason, best_move
from engine.app.coach.values import Value, solved_values
from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.saves import Saves
from engine.app.settings import Settings
from engine.app.speech import place_name, sentence
from engine.app.table import Note, View
from engine.players.perfect import is_small
from engine.rules.notation import cell_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects


class Review(Guest):
    """Step n shows the board after move n. `settings` say whom to play on against."""

    def __init__(self, match: Match, settings: Settings, saves: Saves) -> None:
        super().__init__(match, "Review", saves)
        self.whole = match
        self.judgements: "dict[int, Judgement]" = {}  # by move number
        self.turning_point: "int | None" = None
        self._settings = settings
        self._has_stepped = False
        self._steps = [Match(match.game)]
        for cell in match.moves:
            self._steps.append(self._steps[-1].played(cell))
        if is_small(match.game):
            for before in self._steps[:-1]:
                self.analysed(before, solved_values(before))

    @property
    def step(self) -> int:
        return len(self.match.moves)

    @property
    def is_complete(self) -> bool:
        return len(self.judgements) == len(self.whole.moves)

    def view(self) -> View:
        view = View(self.match, self._status(), locked=True)
        view.side = "neither"  # so that stepping to the end sets off no celebration
        better = self._better()
        if better:
            view.notes[self.match.moves[-1]] = Note("", "a weak move", {"data-weak": ""})
            mark_reason(view, better, "better move")
        return view

    def place(self, cell: int) -> "Effects":
        better = self._better()
        if better and cell == better.cell:
            game = self.retry()
            effects: "Effects" = [("coach.lend", game)]
            return effects + game.place(cell)
        return [("notice", "This is a review. To move, choose Play on from here.")]

    def step_to(self, step: int) -> "Effects":
        self._has_stepped = True
        self.match = self._steps[min(max(step, 0), len(self.whole.moves))]
        return [("say", sentence(self._status()) + " " + self.comment(aloud=True))]

    def wanted(self) -> "Match | None":
        """The next position to analyse: the one behind the move on show, then from the end back,
        because what the search proves late in a game helps it earlier on."""
        for number in [self.step] + list(range(len(self.whole.moves), 0, -1)):
            if number and number not in self.judgements:
                return self._steps[number - 1]
        return None

    def analysed(self, before: Match, values: "list[Value]") -> "Effects":
        index = len(before.moves)
        self.judgements[index + 1] = Judgement(values, self.whole.moves[index])
        judged = self.judgements
        for number in range(index + 1, 0, -1):
            if number in judged and number + 1 in judged:
                judged[number] = judged[number].with_hindsight(judged[number + 1])
        if not self.is_complete:
            return []
        in_order = [self.judgements[number] for number in sorted(self.judgements)]
        self.turning_point = turning_point(in_order, self.whole.result)
        if self.turning_point and not self._has_stepped:
            self.match = self._steps[self.turning_point]
        return [("say", self.introduction())]

    def introduction(self) -> str:
        return self.summary() + " " + sentence(self._status()) + " " + self.comment(aloud=True)

    def summary(self) -> str:
        if not self.is_complete:
            return f"Analysing: {len(self.judgements)} of {len(self.whole.moves)} moves."
        if self.turning_point:
            sure = self.judgements[self.turning_point].exact
            verb = "changed" if sure else "probably changed"
            return f"Move {self.turning_point} {verb} the result."
        if not all(judgement.exact for judgement in self.judgements.values()):
            return "The search found no one move that changed the result."
        opening = self.judgements[1].best.result
        if opening == "draw":
            return "No move changed the result: neither side went wrong."
        winner = saved_pieces(self.saves)["X" if opening == "win" else "O"]
        return f"No move changed the result: {winner} could force a win from the start."

    def comment(self, aloud: bool = False) -> str:
        """On the move that led to this step. Aloud, squares go by their rows and columns."""
        if not self.step:
            return "The board before the first move."
        game, name = self.match.game, place_name if aloud else cell_name
        mover = saved_pieces(self.saves)[self._steps[self.step - 1].turn]
        text = f"{mover} played {name(game, self.match.moves[-1])}."
        if self.step in self.judgements:
            text += f" It {self.judgements[self.step].words()}."
        better = self._better()
        if better:
            star = "" if aloud else "★ "
            text += f" Better was {star}{name(game, better.cell)}. {better.text}"
        return text

    def play_on(self) -> SideGame:
        return self._side_game(self.match, self._settings.side)

    def retry(self) -> SideGame:
        """The position before the move on show, with the player to make that move again."""
        before = self._steps[max(self.step - 1, 0)]
        return self._side_game(before, before.turn)

    def _side_game(self, match: Match, side: str) -> SideGame:
        settings = settings_for(match.game, self._settings.opponent, self._settings.level, side)
        return SideGame(match, settings, "Playing on", self.saves)

    def _status(self) -> str:
        if self.match.result:
            return self.turn_or_result()
        return f"After move {self.step} of {len(self.whole.moves)}" if self.step else "The start"

    def _better(self) -> "Reason | None":
        judgement = self.judgements.get(self.step)
        if not (judgement and judgement.has_better):
            return None
        return best_move(self._steps[self.step - 1], judgement.values, saved_pieces(self.saves))
