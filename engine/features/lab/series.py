"""Every kind of learner as a series of one chart, counted in games."""

from engine.features.lab.pictures.comparison import Series, from_untrained
from engine.features.lab.words import duration
from engine.features.training import lines_count
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.learning.course import Course
    from engine.messages import Curve, History

# The gauntlet follows every game that can be played against a network, and there are about this
# many, whatever its strength. A test holds it to the gauntlet's own count.
GAMES_A_NETWORK = 1100


def run_series(title: str, history: "History", game: str) -> Series:
    population = sum([band["sizes"][-1] for band in history["species"]])
    games = [each * population * GAMES_A_NETWORK for each in history["generation"]]
    seconds, lines = history["seconds"], history["losing_lines"]
    summary = _(
        "{run} has {lines} after about {n} games and {time}.",
        run=title,
        lines=lines_count(lines[-1]),
        n=games[-1],
        time=duration(seconds[-1]),
    )
    return Series(title, from_untrained(_curve(games, seconds, lines), game), summary)


def learner_series(title: str, course: "Course") -> Series:
    history, last = course.history, course.history[-1]
    summary = ngettext(
        "{run} has {lines} after {count} game and {time}.",
        "{run} has {lines} after {count} games and {time}.",
        last.games,
        run=title,
        lines=lines_count(last.losing_lines),
        time=duration(last.seconds),
    )
    games, seconds = [each.games for each in history], [each.seconds for each in history]
    return Series(title, _curve(games, seconds, [each.losing_lines for each in history]), summary)


def _curve(games: "list[int]", seconds: "list[float]", lines: "list[int]") -> "Curve":
    return {
        "generation": games,
        "seconds": seconds,
        "losing_lines": list(lines),
        "fewest": lines,
        "most": lines,
    }
