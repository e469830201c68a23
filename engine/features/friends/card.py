"""The panels of a remote game: what is under the board, and the sheet's ways to connect."""

from engine.features.friends import words
from engine.remote.links import Invite, fragment
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.friends import panels
    from engine.features.friends.remote_game import RemoteGame


def game_panel(game: "RemoteGame", pieces: "dict[str, str]") -> "panels.Remote":
    series, connection, invite = game.series, game.connection, game.invite
    has_begun = bool(game.match.has_moved() or series.number) or game.is_live
    return {
        "summary": words.summary(series, pieces),
        "next_step": paragraph(_for_whom(game), _next_step(game)),
        "is_connecting": connection.is_being_set_up,
        "can_show_invite": invite.awaits_guest and not invite.is_redirected,
        "is_redirected": invite.is_redirected,
        "tally": words.tally(game.known.between(series)),
        "can_resign": has_begun and not (game.is_over or connection.awaits_acceptance),
        "lacks_name": series.is_shared and not game.connection_settings.get("name"),
        "is_fresh": series.my_turn and not (has_begun or connection.is_in_use),
        "presence": connection.presence,
    }


def _for_whom(game: "RemoteGame") -> str:
    """Only for a friend who has no name: the summary names any other."""
    series = game.series
    if series.friend or game.is_live or not series.awaits_first_answer:
        return ""
    others = [each for each in game.known.all() if each.key != series.key]
    has_met = any(game.people.are_same(each.friend_id, series.friend_id) for each in others)
    return words.for_whom(series) if has_met else ""


def _next_step(game: "RemoteGame") -> str:
    status = game.connection.status()
    if status is not None:
        return status
    if game.series.my_turn:
        return _("Make a move, then send it.")
    return "" if game.owes_link else _("Open their link when it comes.")


def room_panel(game: "RemoteGame") -> "panels.Room":
    series, invite, room = game.series, game.invite, game.invite.room
    relay, is_shown = game.connection.relay, not game.connection.codes.is_in_use
    is_unshared = not (series.is_shared or room or series.has_news)
    can_invite = is_unshared or relay.state == "taken"
    can_join = relay.state == "invited" and not (game.owes_link or game.is_over)
    last = game.last_friend if is_unshared else None
    has_set_aside = game.set_aside_for == series.key
    is_asked = game.inbox.conflict or game.seat.claim
    return {
        "is_offered": is_shown and (can_invite or can_join) and not is_asked,
        "same_friend": words.same_friend(last) if last else "",
        "can_invite": can_invite,
        "invite": _("Invite someone else") if series.is_shared else _("Invite a friend"),
        "tip": words.set_aside() if has_set_aside else _("Or make a move, and send it as a link."),
        "can_join": can_join,
        "invitation": relay.status if can_join else "",
        "is_shown": is_shown,
        "status": relay.status if room else "",
        "can_leave": bool(room and room.is_on),
        "can_rejoin": bool(room and not room.is_on),
        "can_go_live": series.is_shared and not (game.is_live or invite.awaits_guest),
        "who_learns": game.connection_settings.who_learns(),
    }


def codes_panel(game: "RemoteGame", copied_code: str, copy_outcome: str) -> "panels.Codes":
    codes, settings, device = game.connection.codes, game.connection_settings, game.app.device
    is_host, is_invited = isinstance(codes.link, Invite), codes.state == "invited"
    link = device.page_url + fragment(codes.link) if codes.link else ""
    code = codes.link.code() if codes.link and not is_host else link
    warning = codes.warning
    if is_invited and codes.invitation and codes.invitation.internet and not settings.internet:
        warning = _(
            "Your friend chose Over the internet. Choose it too, unless you share a network."
        )
    return {
        "state": codes.state,
        "is_expanded": codes.state != "off",
        "status": codes.status,
        "warning": warning,
        "can_invite": codes.can_invite,
        "can_resume": codes.can_invite and game.series.is_shared,
        "can_join": is_invited,
        "can_choose": codes.can_invite or is_invited,
        "can_leave": codes.is_in_use,
        "can_send": device.can_share,
        "leave": _("Disconnect") if codes.is_open else _("Cancel"),
        "link": link,
        "code": code,
        "code_label": _("Invite link") if is_host else _("Reply code"),
        "copied": copy_outcome if code == copied_code else "",
        "is_local": not settings.internet,
        "is_internet": settings.internet,
        "network_line": settings.summary_for_codes(),
    }
