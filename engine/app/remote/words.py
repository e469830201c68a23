"""A remote game in words."""

from engine.app.descriptions import game_title
from engine.remote.series import Series
from engine.rules.game import DRAW
from engine.rules.notation import cell_name


def friend(series: Series) -> str:
    """As the subject that starts a sentence."""
    return series.friend or "Your friend"


def status(series: Series) -> str:
    current = series.current
    if not current.result:
        return "Your turn" if series.my_turn else f"{friend(series)}'s turn"
    if current.result == DRAW:
        return "Both resigned: a draw" if current.resigned else "It's a draw"
    won = current.result == series.side
    if current.resigned:
        return f"{friend(series)} resigned: you win!" if won else "You resigned"
    if current.game.misere:
        return "You win: they made a line" if won else "You lose: you made a line"
    return "You win!" if won else f"{friend(series)} wins"


def summary(series: Series, pieces: "dict[str, str]") -> str:
    current = series.current
    text = f"You play {pieces[series.side]}"
    text += f" against {series.friend}." if series.friend else "."
    if current.moves:
        whose = "theirs" if current.turn == series.side else "yours"
        text += f" Last move: {cell_name(current.game, current.moves[-1])}, {whose}."
    return text


def tally(series: Series) -> str:
    won, drawn, lost = series.tally
    return f"Between you: {won} won, {drawn} drawn, {lost} lost." if won + drawn + lost else ""


def title(series: Series) -> str:
    return game_title(series.current.game) + (f" with {series.friend}" if series.friend else "")


def progress(series: Series) -> str:
    count = len(series.current.moves)
    return f"{status(series)} · {count} move" + ("" if count == 1 else "s")
