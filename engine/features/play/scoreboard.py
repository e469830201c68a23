"""The line of scores above the board, and its sheet. They describe the game on show."""

from engine.app.effects import Focus
from engine.app.feature import Feature
from engine.app.saves.scores import OUTCOMES, games_in
from engine.app.view import Memo
from engine.players.levels import RATED_GAMES
from engine.rules.game import DRAW, other_side
from engine.text import _, paragraph, sentence, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.saves.ratings import Rating
    from engine.app.saves.scores import Score
    from engine.app.view import View
    from engine.features.play import panels


class Scoreboard(Feature):
    _is_open = False

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._panel = Memo()

    def on_open(self) -> None:
        self._is_open = True

    def on_close(self) -> None:
        if self._is_open:
            self._is_open = False
            self.app.emit(Focus("scoreboard"))

    def follow(self) -> None:
        self._is_open = self._is_open and self.app.navigation.section == "play"

    def fill(self, view: "View") -> None:
        board, scores = self.app.board, self.app.scores
        tally = board.settings.opponent.tally(self.app.saves, board.settings.slot)
        visit, all_time = scores.this_visit(tally), scores.all_time(tally)
        match, rating = view.panels.get("match"), self._rating()
        who = (board.settings, board.side, board.own_side, self._names())
        view.panels["scores"] = self._panel.get(
            (who, visit, all_time, match, rating and rating.text()),
            lambda: self._describe(visit, all_time, match, rating),
        )
        if self._is_open:
            view.panels["score-sheet"] = {}

    def _rating(self) -> "Rating | None":
        """The player's, where this opponent bears on it."""
        settings = self.app.board.settings
        if not settings.opponent.has_levels or settings.game.key not in RATED_GAMES:
            return None
        from engine.app.saves.ratings import rating_in  # which a first game does without

        return rating_in(self.app.saves, settings.game)

    def _describe(
        self,
        visit: "Score",
        all_time: "Score",
        match: "panels.Match | None",
        rating: "Rating | None",
    ) -> "panels.Scores":
        board, names = self.app.board, self._names()
        opponent, side = board.settings.opponent, board.own_side
        has_games = games_in(all_time) > 0
        record = "–".join([written(all_time[outcome]) for outcome in OUTCOMES])
        if match:
            spoken = paragraph(sentence(match["goal"]), self._match_in_words(match["score"]))
        else:
            spoken = self._record_in_words(all_time) if has_games else sentence(_("No games yet"))
        streak = sentence(_("Streak {n}", n=all_time["streak"])) if opponent.is_machine else ""
        return {
            "tallies": [
                {
                    "id": "tally-" + outcome,
                    "name": name,
                    "tone": tone,
                    "visit": visit[outcome],
                    "all_time": all_time[outcome],
                }
                for outcome, name, tone in zip(OUTCOMES, names, (side, DRAW, other_side(side)))
            ],
            "has_streak": opponent.is_machine,
            "streak": all_time["streak"],
            "best": all_time["best"],
            "rating": rating.text() if rating else "",
            "about_rating": _about(rating) if rating else "",
            "has_no_games": not (has_games or match or rating),
            "record": record if has_games and not match else "",
            # Translators: won, drawn and lost, as briefly as a league table has them
            "record_name": _("W–D–L") if board.side else "",
            "has_two_sides": not board.side,
            "first_side": side,
            "second_side": other_side(side),
            "speech": paragraph(sentence(_("Score")), _rating_in_words(rating), spoken, streak),
        }

    def _names(self) -> "tuple[str, str, str]":
        """For the games won, drawn and lost."""
        board = self.app.board
        first, draws, second = board.settings.opponent.tally_names()
        if board.pair and not board.side:
            first, second = board.pair.names()
        return first, draws, board.rival or second

    def _record_in_words(self, score: "Score") -> str:
        won, drawn, lost = [score[outcome] for outcome in OUTCOMES]
        if self.app.board.side:
            return _("{won} won, {drawn} drawn, {lost} lost.", won=won, drawn=drawn, lost=lost)
        first, _draws, second = self._names()
        return _(
            "{first} {won}, {second} {lost}, draws {drawn}.",
            first=first,
            won=won,
            second=second,
            lost=lost,
            drawn=drawn,
        )

    def _match_in_words(self, score: str) -> str:
        first, _draws, second = self._names()
        return _("{first} against {second}: {score}.", first=first, second=second, score=score)


def _about(rating: "Rating") -> str:
    if rating.is_provisional:
        return _("The question mark goes once a few more games have settled it.")
    return _("From your games against the computer without help.")


def _rating_in_words(rating: "Rating | None") -> str:
    """A screen reader would take the question mark for punctuation."""
    if not rating:
        return ""
    if rating.is_provisional:
        return _("Provisional rating {rating}.", rating=str(rating.value))
    return _("Rating {rating}.", rating=str(rating.value))
