"""What the coach can say of a game's best move, beyond its value.

Each module has `reason(game, position, cell, proven, plies)`, which gives a Reason or None.
`proven` is win, draw or loss, or empty for an estimate, and `plies` the moves to that end.

Two more are optional. `fault(game, position, cell, proven)` gives a Reason why {move} was weak, or
None. `lapse(game, position, cell)` needs no search: it gives "attack" for a win that was missed,
"defence" for a threat that was ignored, or else nothing.
"""
