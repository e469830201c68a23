"""A remote game in words."""

from engine.remote.report import Report
from engine.remote.series import Series, key_for
from engine.rules.game import DRAW
from engine.rules.notation import cell_name
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.friends.meeting import Meeting

_SHORT_NAME = 8


def status(series: Series) -> str:
    current, name = series.current, _short_name(series)
    if not current.result:
        theirs = _("{name}'s turn", name=name) if name == series.friend else _("Friend's turn")
        return _("Your turn") if series.my_turn else theirs
    if current.result == DRAW:
        return _("Both resigned: a draw") if current.resigned else _("It's a draw")
    won = current.result == series.side
    if current.resigned:
        return _("{name} resigned: you win!", name=name) if won else _("You resigned")
    if current.game.misere:
        return _("You win: they made a line") if won else _("You lose: you made a line")
    return _("You win!") if won else _("{name} wins", name=name)


def offer(series: Series, report: Report) -> str:
    name, game = _short_name(series), report.current.game
    if key_for(report) == series.key:
        return _("{name} wants a rematch.", name=name)
    if game is series.current.game:
        return _("{name} wants to play another game.", name=name)
    return _("{name} wants to play {game}.", name=name, game=game.title())


def choice(series: Series) -> str:
    return _("{name} chose {game}.", name=_name(series), game=series.current.game.title())


def summary(series: Series, pieces: "dict[str, str]") -> str:
    current = series.current
    text = N_("You play {piece} against {name}.") if series.friend else N_("You play {piece}.")
    text = _(text, piece=pieces[series.side], name=series.friend)
    if not current.moves:
        return text
    is_theirs = current.turn == series.side
    last = N_("Last move: {square}, theirs.") if is_theirs else N_("Last move: {square}, yours.")
    return paragraph(text, _(last, square=cell_name(current.game, current.moves[-1])))


def tally(games: "list[Series]") -> str:
    won, drawn, lost = [sum(counts) for counts in zip(*[series.tally for series in games])]
    text = _("Between you: {won} won, {drawn} drawn, {lost} lost.", won=won, drawn=drawn, lost=lost)
    return text if won or drawn or lost else ""


def title(series: Series) -> str:
    game = series.current.game.title()
    return _("{game} with {name}", game=game, name=series.friend) if series.friend else game


def presence(meeting: "Meeting", series: Series) -> str:
    if meeting.awaits_guest:
        return _("Nobody has joined yet.")
    text = {
        "invited": N_("{name} invites you to play."),
        "looking": N_("Connecting…"),
        "here": N_("{name} is here."),
        "away": N_("{name} is away. It connects again by itself."),
    }.get(meeting.state, N_("Not connected."))
    return _(text, name=_name(series))


def waiting_for(series: Series) -> str:
    return _("{name} has yet to accept.", name=_name(series))


def _short_name(series: Series) -> str:
    """Where a phone has no room for a long one."""
    return _name(series) if len(series.friend) <= _SHORT_NAME else _("Your friend")


def _name(series: Series) -> str:
    """As the subject that starts a sentence."""
    return series.friend or _("Your friend")
