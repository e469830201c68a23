"""A remote game in words."""

from engine.remote.report import Report
from engine.remote.series import Series, key_for
from engine.rules.game import DRAW
from engine.rules.notation import cell_name
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.friends.room_invite import RoomInvite
    from engine.remote.series import Tally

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
    if series.label:
        text = _("{label}: {summary}", label=series.label, summary=text)
    if not current.match.has_moved():
        return paragraph(text, _opening(series))
    is_theirs = current.turn == series.side
    last = N_("Last move: {square}, theirs.") if is_theirs else N_("Last move: {square}, yours.")
    return paragraph(text, _(last, square=cell_name(current.game, current.moves[-1])))


def _opening(series: Series) -> str:
    if not series.current.opening:
        return ""
    if series.number % 2:
        return _("The same opening, with sides swapped.")
    return _("The first marks are a balanced opening.")


def for_whom(series: Series) -> str:
    if series.friend:
        return _("This game is for {name}.", name=series.friend)
    return _("This game is for the same friend.")


def set_aside() -> str:
    return _("The other game is kept under Your games.")


def same_friend(series: Series) -> str:
    """The words on the button that keeps a new game for the friend of that one."""
    return _("Play {name} again", name=series.friend) if series.friend else _("Same friend again")


def link_label(series: Series) -> str:
    if series.friend:
        return _("Link for {name}", name=series.friend)
    if not series.awaits_first_answer:
        return _("Link for your friend")
    return _("Link for the same friend") if series.friend_id else _("Link for one friend")


def merging(series: Series, name: str) -> "tuple[str, str, str]":
    """The title, text and button that ask whether the browser of `name` is the friend's too."""
    if series.friend and _is_other_name(series, name):
        title = _("Treat {name} and {friend} as one person?", name=name, friend=series.friend)
    else:
        title = _("Treat both browsers as one person?")
    if series.friend:
        reach = _("Either could then play all your games with {name}.", name=series.friend)
    else:
        reach = _("Either could then play all your games with this friend.")
    lasting = _("Your tallies with the two would be joined for good.")
    return title, paragraph(reach, lasting), _("Same person")


def giving_away(series: Series, name: str) -> "tuple[str, str, str]":
    """The title, text and button that ask whether `name` should have the friend's seat."""
    if series.friend:
        text = _("{name} has not moved, and would lose the seat.", name=series.friend)
    else:
        text = _("The friend that this game was for has not moved, and would lose the seat.")
    if _is_other_name(series, name):
        return _("Play {name} instead?", name=name), text, _("Play {name}", name=name)
    return _("Play them instead?"), text, _("Play them")


def kept(series: Series, name: str) -> str:
    if _is_other_name(series, name):
        return _("This game is kept as it was. To play {name} too, press New game.", name=name)
    return _("This game is kept as it was. To play them too, press New game.")


def for_another(report: Report) -> str:
    if report.name:
        return _("{name} is playing this game with someone else.", name=report.name)
    return _("Your friend is playing this game with someone else.")


def tally(counts: "Tally") -> str:
    won, drawn, lost = counts
    text = _("Between you: {won} won, {drawn} drawn, {lost} lost.", won=won, drawn=drawn, lost=lost)
    return text if won or drawn or lost else ""


def title(series: Series) -> str:
    return series.label or game_with_friend(series)


def game_with_friend(series: Series) -> str:
    game = series.current.game.title()
    return _("{game} with {name}", game=game, name=series.friend) if series.friend else game


def presence(state: str, invite: "RoomInvite", series: Series) -> str:
    if invite.is_redirected:
        return _("Your invite now leads to this game.")
    if invite.awaits_guest:
        return _("Nobody has joined yet.")
    text = {
        "invited": N_("{name} invites you to play."),
        "looking": N_("Connecting…"),
        "here": N_("{name} is here."),
        "away": N_("{name} is away. It connects again by itself."),
    }.get(state, N_("Not connected."))
    return _(text, name=_name(series))


def waiting_for(series: Series) -> str:
    return _("{name} has yet to accept.", name=_name(series))


def _is_other_name(series: Series, name: str) -> bool:
    return name not in ("", series.friend)


def _short_name(series: Series) -> str:
    """Where a phone has no room for a long one."""
    return _name(series) if len(series.friend) <= _SHORT_NAME else _("Your friend")


def _name(series: Series) -> str:
    """As the subject that starts a sentence."""
    return series.friend or _("Your friend")
