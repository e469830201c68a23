"""The lessons. The learner is X, and O's replies are set."""

from engine.text import N_


class Step:
    """`move` is starred at once if it `is_shown`, and else after a miss. The text speaks of the
    `dashed` squares, and `miss` answers any other move."""

    def __init__(
        self,
        text: str,
        move: str,
        reply: str,
        is_shown: bool = True,
        dashed: str = "",
        miss: str = "",
    ) -> None:
        self.text, self.move, self.reply = text, move, reply
        self.is_shown, self.dashed, self.miss = is_shown, dashed, miss


class Script:
    """The moves of its `opening` are on the board from the start."""

    def __init__(self, game_key: str, moral: str, *steps: Step, opening: str = "") -> None:
        self.game_key, self.moral, self.steps, self.opening = game_key, moral, steps, opening


_SENDING = N_("The square's place in its small board picks their next board.")
_TOP_ROW = N_("You have two in the top row of this board.")
SCRIPTS = {
    "reverse": Script(
        "classic-misere",
        N_("{o} had to make a line. Avoid your own, and use up their safe squares."),
        Step(N_("In Reverse, whoever makes three in a row loses. Start on the star."), "b2", "a1"),
        Step(N_("Two in a row is still safe. Play on the star."), "c2", "b1"),
        Step(
            N_(
                "The dashed square would give you three in a row, and you would lose. Play on the "
                "star."
            ),
            "b3",
            "a2",
            dashed="a2",
        ),
        Step(
            N_("Your turn to think. Only one empty square is safe for {o}. Take it first!"),
            "c3",
            "c1",
            is_shown=False,
            miss=N_("That one would make a line for {o}, so leave it to them."),
        ),
    ),
    "vanishing": Script(
        "vanishing",
        N_("Only your two newest marks can make a line with your next."),
        Step(
            N_("Three in a row wins, but you can have only three marks. Start on the star."),
            "a1",
            "b2",
        ),
        Step(
            N_("The dots under a mark count the turns that it has left. Play on the star."),
            "b1",
            "c1",
        ),
        Step(
            N_("{o} has two in a row. Block the line."),
            "a3",
            "a2",
            is_shown=False,
            miss=N_("Then {o} would finish the diagonal."),
        ),
        Step(
            N_("Your oldest mark is fading. Play on the star, and watch it leave."),
            "b3",
            "c2",
        ),
        Step(
            N_("{o} made no line, because its fading mark left. Yours will too. Now find the win."),
            "c3",
            "",
            is_shown=False,
            miss=N_("Your fading mark leaves as you play, so it is no part of a line."),
        ),
    ),
    "ultimate": Script(
        "ultimate",
        N_("Each square sends them to the matching board. Choose it with care."),
        Step(
            N_(
                "Nine small boards make a big one. "
                "Play on the star: the top left square of the centre board."
            ),
            "d4",
            "b2",
        ),
        Step(
            N_(
                "Top left sent {o} to the top left board. They took its centre, so you are sent "
                "to the centre. Play on the star."
            ),
            "e4",
            "e2",
        ),
        Step(
            N_(
                "Top middle sent {o} to the top middle board. You are back in the centre: win it "
                "with three in a row."
            ),
            "f4",
            "h2",
            is_shown=False,
            miss=_TOP_ROW,
        ),
        Step(
            N_(
                "A won board is closed. {o} has sent you there, so you may play anywhere. Play on "
                "the star."
            ),
            "a4",
            "a2",
        ),
        Step(
            N_(
                "You are sent to the middle left board. Which square sends {o} to the top middle "
                "board?"
            ),
            "b4",
            "d2",
            is_shown=False,
            miss=_SENDING,
        ),
        Step(N_("Win this board too."), "c4", "i2", is_shown=False, miss=_TOP_ROW),
        Step(
            N_(
                "Three boards in a row win, and this is your third. Send {o} to the bottom left "
                "board."
            ),
            "g6",
            "c8",
            is_shown=False,
            miss=_SENDING,
        ),
        Step(
            N_("Now send {o} to the bottom middle board."),
            "h6",
            "f8",
            is_shown=False,
            miss=_SENDING,
        ),
        Step(
            N_("Take this board, and win the game."),
            "i6",
            "",
            is_shown=False,
            miss=N_("You have two in the bottom row of this board."),
        ),
    ),
    "gomoku": Script(
        "gomoku",
        N_("Block every four and open three, and win with two threats at once."),
        Step(
            N_("Five in a row wins. Play on the star to make a four, one move short of five."),
            "j8",
            "k8",
        ),
        Step(
            N_("{o} had to block your four, and that made a four for {o}. Block it!"),
            "n11",
            "f7",
            is_shown=False,
            miss=N_("Then {o} would finish the diagonal."),
        ),
        Step(
            N_("Play on the star to make an open three: three in a row, with room at both ends."),
            "h7",
            "f9",
        ),
        Step(
            N_(
                "{o} blocked, and now has an open three. Left alone, it becomes a four with two "
                "ways to win. Block it on the star."
            ),
            "f6",
            "k7",
            dashed="f10",
        ),
        Step(
            N_("The star makes a double threat: two open threes at once, one down and one across."),
            "h6",
            "h9",
        ),
        Step(
            N_("{o} could block only one. Turn the other into an open four, with both ends free."),
            "g6",
            "j6",
            is_shown=False,
            miss=N_("Your three across has a gap to fill."),
        ),
        Step(
            N_("{o} could block only one end. Make five!"),
            "e6",
            "",
            is_shown=False,
            miss=N_("The other end of your four is still free."),
        ),
        opening="h8 j7 g8 f8 i8 l9 i6 m10",
    ),
}
