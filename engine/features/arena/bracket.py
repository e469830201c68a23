"""A knockout in words and as a bracket, which give away nothing beyond the step on show."""

from engine.features.arena.knockout import USUAL_GAMES, Knockout, Tie
from engine.features.bots import cause_of
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.arena import panels

_ROUNDS = {4: N_("Quarter-final"), 2: N_("Semi-final"), 1: N_("Final")}


def points_text(points: float) -> str:
    whole = int(points)
    return str(whole) if points == whole else (str(whole) if whole else "") + "½"


def bracket_of(knockout: Knockout) -> "list[panels.Round]":
    return [
        {
            "title": _(_ROUNDS[count]),
            "ties": [
                {
                    "sides": [_side(knockout, tie, side) for side in tie.sides],
                    "current": "step" if tie is knockout.tie else None,
                }
                for tie in knockout.bracket
                if tie.ties_in_round == count
            ],
        }
        for count in sorted(_ROUNDS, reverse=True)
        if count <= knockout.bracket[0].ties_in_round
    ]


def heading_of(knockout: Knockout) -> str:
    title = _(_ROUNDS[knockout.tie.ties_in_round])
    if knockout.step.is_verdict:
        return title
    game = knockout.step.game
    part = N_("Game {n} of 2") if game < USUAL_GAMES else N_("Play-off, game {n} of 2")
    return title + " · " + _(part, n=game % USUAL_GAMES + 1)


def name_of(knockout: Knockout, seed: int) -> str:
    return knockout.tournament.names[knockout.players[seed]]


def note_on(knockout: Knockout) -> str:
    """Why the tie or the game went as it did, or else how a tie is decided."""
    tie, step = knockout.tie, knockout.step
    if step.is_verdict:
        return _reason(knockout)
    bout = tie.bouts[step.game] if step.ended > step.game else None
    if bout and bout.forfeit:
        name = knockout.tournament.names[bout.mover]
        return _("{name} forfeited: {cause}", name=name, cause=cause_of(bout.forfeit))
    is_balanced = knockout.tournament.schedule.is_balanced
    opening = _("Both play from the same balanced opening, drawn by lot.") if is_balanced else ""
    if step.game < USUAL_GAMES:
        rule = _("A game on each side. If the points are level, a play-off follows.")
        return paragraph(rule, opening)
    return paragraph(
        opening or _("Both play from the same two moves, drawn by lot."),
        _("If they stay level, the quicker win goes through, or else the higher seed."),
    )


def _reason(knockout: Knockout) -> str:
    tie = knockout.tie
    by = tie.verdict()[1]
    if by == "points":
        points = [points_text(each) for each in sorted(tie.points(len(tie.bouts)))]
        return _("Won on points, {won} to {lost}.", won=points[1], lost=points[0])
    if by == "speed":
        quick, slow = sorted(tie.moves_to_win())
        why = _("Moves taken to win decide: {quick} against {slow}.", quick=quick, slow=slow)
    else:
        high, low = [seed + 1 for seed in tie.seeds()]
        why = _("The higher seed goes through: {high} before {low}.", high=high, low=low)
    return paragraph(_("Level on points."), why)


def _side(knockout: Knockout, tie: Tie, side: "Tie | int | None") -> "panels.Side":
    if side is None or (isinstance(side, Tie) and not knockout.is_decided(side)):
        name = _("Bye") if side is None else ""
        return {"seed": "", "name": name, "points": "", "fate": None, "speech": ""}
    seed = side.winner() if isinstance(side, Tie) else side
    is_decided = knockout.is_decided(tie) and not tie.is_bye
    ended = len(tie.bouts) if is_decided else knockout.step.ended if tie is knockout.tie else 0
    has_won = is_decided and tie.winner() == seed
    return {
        "seed": str(seed + 1),
        "name": name_of(knockout, seed),
        "points": points_text(tie.points(ended)[tie.seeds().index(seed)]) if ended else "",
        "fate": "through" if has_won else "out" if is_decided else None,
        "speech": _("won") if has_won else "",
    }
