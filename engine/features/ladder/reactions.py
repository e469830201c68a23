"""How a character takes the game so far.

It knows only what the last moves did, and what anyone can count. It never looks at a move that is
still to be made, since a face that knew of a threat or a win would be a hint.
"""

from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.threats import threats_in

CALM, THINKING, PLEASED, WORRIED = "calm", "thinking", "pleased", "worried"
SURPRISED, GLOATING, BEATEN = "surprised", "gloating", "beaten"
_CLEAR_LEAD = 2  # in small boards
_CROWDED = 3  # empty squares, in a game where a line loses


class Reaction:
    def __init__(self, mood: str, is_news: bool = False) -> None:
        self.mood = mood
        self.is_news = is_news  # it is worth a word, and outlasts a quiet reply


def reaction_to(match: Match, side: str) -> Reaction:
    """`side` is the character's. The player's move still shows after a reply that did nothing,
    since the reply comes too soon for a face to be seen before it."""
    if match.result:
        return Reaction({side: GLOATING, other_side(side): BEATEN}.get(match.result, PLEASED))
    latest = _to_last_move(match, side)
    if match.turn == side:
        return latest or Reaction(THINKING)
    earlier = _to_last_move(match.first(len(match.moves) - 1), side)
    if earlier and earlier.is_news and not (latest and latest.is_news):
        return earlier
    return latest or earlier or Reaction(WORRIED if _lead(match, side) < 0 else CALM)


def _to_last_move(match: Match, side: str) -> "Reaction | None":
    if not match.moves:
        return None
    game, cell, is_own = match.game, match.moves[-1], match.turn != side
    boards = game.small_boards(match.position)
    if any(cell in board.cells and board.result == other_side(match.turn) for board in boards):
        lead = _lead(match, side)
        if is_own:
            return Reaction(GLOATING if lead >= _CLEAR_LEAD else PLEASED, True)
        return Reaction(WORRIED if lead <= -_CLEAR_LEAD else SURPRISED, True)
    if game.misere and not is_own and len(match.legal_moves()) <= _CROWDED:
        return Reaction(WORRIED, True)
    is_block = not (boards or game.misere) and _was_a_block(match)
    if is_block or cell * 2 + 1 == game.size**2:  # or took the centre
        return Reaction(PLEASED if is_own else SURPRISED, is_block)
    return None


def _was_a_block(match: Match) -> bool:
    """Whether the last move took a square on which the other side would have won next, or
    carried out a threat."""
    game, cell = match.game, match.moves[-1]
    before = match.first(len(match.moves) - 1)
    for threat in threats_in(game, before.position):
        if threat.side == match.turn and cell in threat.squares:
            return True
    for other in before.legal_moves():  # any one will do in its place, if the game goes on
        instead = game.after(before.position, other)
        if other != cell and game.outcome(instead) is None:
            return bool(game.ending_moves(instead, [cell]))
    return False


def _lead(match: Match, side: str) -> int:
    results = [board.result for board in match.game.small_boards(match.position)]
    return results.count(side) - results.count(other_side(side))
