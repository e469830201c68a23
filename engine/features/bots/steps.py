"""The tutorial's steps. Each but the last has the key of a check, which its code passes."""

from engine.text import N_

_FOLDER = __file__.rpartition("steps.")[0] + "step_code/"


class Step:
    """Its words are untranslated."""

    def __init__(self, check: str, title: str, idea: str, task: str, hint: str = "") -> None:
        self.check, self.title, self.idea, self.task, self.hint = check, title, idea, task, hint

    def code(self) -> str:
        if not self.check:
            return ""
        with open(_FOLDER + self.check + ".py.txt") as file:
            return file.read()


STEPS = (
    Step(
        "runs",
        N_("Make a move"),
        N_(
            "A bot is one function, move(board). It is given the board, and returns the square "
            "that it plays. a1 is top left, and b2 is the centre."
        ),
        N_("Make your bot print the board and return the centre. Then press Check it."),
        N_("A square's name is a string, so it goes in quotes. print(board) draws the board."),
    ),
    Step(
        "legal",
        N_("Keep to the rules"),
        N_(
            "A bot that picks a taken square loses on the spot. board.legal_moves lists the "
            "squares that are free."
        ),
        N_("Always return a free square. Then press Play it. Can you beat your bot?"),
        N_("The first item of a list is number 0. On your turn, this list is never empty."),
    ),
    Step(
        "wins",
        N_("Take a win"),
        N_(
            "A bot can try a move before it makes it. board.after(square) is a new board with "
            "that move made, and its result says who has won, if anyone has."
        ),
        N_("If a move wins the game, play it."),
        N_(
            "Loop over the legal moves, and compare each result with board.turn, which is your "
            "side. After the loop, return any legal move."
        ),
    ),
    Step(
        "blocks",
        N_("Block a win"),
        N_(
            "On the board after your move, it is the other side's turn. So the code that finds "
            "your wins can find theirs too."
        ),
        N_("If you cannot win, play a move that leaves the other side no win."),
        N_(
            "Put your search for a win in a function of its own, and call it on "
            "board.after(square). If no move is safe, you must still return one."
        ),
    ),
    Step(
        "forks",
        N_("Stop forks"),
        N_(
            "A fork is two ways to win at once. You can block only one, so it has to be stopped "
            "a move earlier."
        ),
        N_("Among your safe moves, choose one after which the other side cannot fork."),
        N_(
            "Write a function that lists the safe moves. They can fork if one of their safe moves "
            "leaves you with none, and the game is not over."
        ),
    ),
    Step(
        "unbeatable",
        N_("Look all the way"),
        N_(
            "You could add a rule for what leads to a fork, and then another. One idea replaces "
            "them all: a move is as good for you as the board after it is bad for the other side. "
            "This is called minimax."
        ),
        N_("Write a function that scores any board for the side to move. Play the best move."),
        N_(
            "A finished game scores 1, 0 or −1. For any other, call the function itself on the "
            "board after each move, change the signs, and take the highest. functools.cache "
            "makes it quick."
        ),
    ),
    Step(
        "",
        N_("What next"),
        N_(
            "Minimax plays Reverse too, with no change. Can you see why? But 5×5 is too big to "
            "see to the end, so a bot has to stop early and judge, or guess with board.playout()."
        ),
        N_("Make quicker wins score more. Then choose a big game, and take on the levels."),
    ),
)
