"""What can be set about a learner's training. Each has only the settings in its defaults."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ITSELF = "itself"
TEACHERS = ("random", "win-or-block", "perfect", ITSELF)
LEARNER_DEFAULTS: "dict[str, dict[str, Any]]" = {
    "menace": {"teacher": "random"},
    "q-learning": {"teacher": ITSELF, "exploration": 80, "learning_rate": 50},
}
LEARNER_LIMITS = {"exploration": (0, 100), "learning_rate": (1, 100)}  # in per cent
MAX_GAMES = 100_000_000
