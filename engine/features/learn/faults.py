"""The words for each kind of fault. A game with a pack of its own has a row under its name,
and any others under its name and a slash."""

from engine.text import N_, Nn_

_MISSED = Nn_("You missed a forced win once.", "You missed a forced win {count} times.")
_LOST = Nn_("You let a draw slip once.", "You let a draw slip {count} times.")
# By the puzzle pack that teaches it, the simplest first: what went wrong, and the button.
FAULTS = (
    (
        "win",
        Nn_("You missed a win in one.", "You missed {count} wins in one."),
        N_("Practise winning"),
    ),
    ("block", Nn_("You missed a block.", "You missed {count} blocks."), N_("Practise blocking")),
    ("fork", Nn_("You missed a fork.", "You missed {count} forks."), N_("Practise forks")),
    (
        "stop-fork",
        Nn_("You allowed a fork.", "You allowed {count} forks."),
        N_("Practise stopping forks"),
    ),
    ("only-move", _LOST, N_("Practise holding draws")),
    (
        "misere",
        Nn_("You went wrong once in Reverse.", "You went wrong {count} times in Reverse."),
        N_("Practise Reverse"),
    ),
    ("vanishing", _MISSED, N_("Practise Vanishing")),
    ("4x4", _MISSED, N_("Practise 4×4")),
    ("5x5", _MISSED, N_("Practise 5×5")),
    ("ultimate", _MISSED, N_("Practise Ultimate")),
    (
        "gomoku/defence",
        Nn_(
            "You left a four or an open three unanswered once.",
            "You left a four or an open three unanswered {count} times.",
        ),
        N_("Practise Gomoku"),
    ),
    ("gomoku", _MISSED, N_("Practise Gomoku")),
)
