"""The remote game's card: the game, the list of games, and the steps to a live one."""

from engine.features.friends import words
from engine.features.friends.mode import RemoteGame
from engine.features.friends.preferences import FIELDS, BadServer
from engine.remote.links import Invite, fragment
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel


def game_panel(game: RemoteGame, pieces: "dict[str, str]") -> "Panel":
    series, known = game.series, game.known.all()
    has_begun = bool(game.match.moves or series.number) or game.call.state == "connected"
    return {
        "summary": words.summary(series, pieces),
        "next_step": _next_step(game),
        "more": _more(game),
        "tally": words.tally(series),
        "can_resign": has_begun and not series.current.result,
        "is_fresh": series.my_turn and not (has_begun or game.call.series_keys),
        "count": len(known),
        "games": [
            {
                "key": each.key,
                "title": words.title(each),
                "progress": words.progress(each),
                "forget": _("Forget {game}", game=words.title(each)),
                "current": "true" if each.key == series.key else None,
            }
            for each in known
        ],
    }


def _next_step(game: RemoteGame) -> str:
    if game.call.state not in ("off", "connected"):
        return "" if game.call.is_being_set_up else game.call.status
    if game.owes_link:
        return _("Press Share to send it.")
    is_by_link = game.call.state == "off" and game.series.my_turn
    return _("Make a move, then send your friend the link.") * is_by_link


def _more(game: RemoteGame) -> str:
    """The words on the button that opens the sheet, while that has something to offer."""
    if game.call.is_being_set_up:
        return _("Finish connecting")
    return "" if game.call.state == "connected" else _("Play live, or paste a link")


def live_panel(game: RemoteGame) -> "Panel":
    call, preferences, device = game.call, game.preferences, game.app.device
    can_invite, is_inviting = call.state in ("off", "ended", "quiet"), isinstance(call.link, Invite)
    link = device.page_url + fragment(call.link) if call.link else ""
    warning = call.warning
    if (
        call.state == "invited"
        and call.invitation
        and call.invitation.internet > preferences.internet
    ):
        warning = _(
            "Your friend chose Over the internet. Choose it too, unless you share a network."
        )
    try:
        network, server_problem = preferences.summary(), ""
    except BadServer as cause:
        network, server_problem = "", sentence(str(cause))
    panel: "Panel" = {field: preferences.get(field) for field in FIELDS}
    panel.update(
        state=call.state,
        status=call.status,
        warning=warning,
        can_invite=can_invite,
        can_join=call.state == "invited",
        can_choose=can_invite or call.state == "invited",
        can_leave=call.state not in ("off", "ended"),
        can_paste=can_invite or is_inviting,
        can_send=device.can_share,
        leave=_("Disconnect") if call.conversation else _("Cancel"),
        paste=_("Your friend's reply code") if is_inviting else _("Paste a link from your friend"),
        open=_("Connect") if is_inviting else _("Open"),
        link=link,
        code=call.link.code() if call.link and not is_inviting else link,
        code_label=_("Invite link") if is_inviting else _("Reply code"),
        is_local=not preferences.internet,
        is_internet=preferences.internet,
        network_line=network,
        server_problem=server_problem,
    )
    return panel
