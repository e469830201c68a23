"""Small games whose positions recur, solved ahead of time.

Each module has `plies_left(game, position)`: the moves to the end with best play, which are odd if
the mover wins and even if the other side does. It is None for a draw.
"""
