"""What the coach can say of a game's best move, beyond its value.

Each module has `reason(game, position, cell, proven, plies)`, which gives a Reason or None.
`proven` is win, draw or loss, or empty for an estimate, and `plies` the moves to that end.
"""
