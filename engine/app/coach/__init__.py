"""The coach without its page: undo, hints, values, review, puzzles and shared games.

Besides the app's effects it has two of its own:

    ("coach.lend", guest)          put this guest table on the board
    ("coach.ask", streak, agreed)  help would end a streak; perform agreed() if the player accepts
"""
