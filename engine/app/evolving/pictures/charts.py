"""Charts of a run's history, of the four runs together, and of the player's rating."""

from engine.app.evolving.pictures.axes import HEIGHT, Axes, count_ticks, round_ticks
from engine.app.evolving.pictures.figure import Figure, dot, path, through
from engine.app.evolving.rating import RatedMatch
from engine.app.evolving.records import TITLES
from engine.app.evolving.words import counted, duration, margin, percent
from engine.players import ALGORITHMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Message
    from engine.app.evolving.pictures.figure import Rows

_BAND_COLOURS = 6
_OUTCOMES = {"won": "Won", "drawn": "Drew", "lost": "Lost", "left": "Gave up"}


def losing_lines_chart(history: "Message") -> Figure:
    generations, lines = history["generation"], history["losing_lines"]
    axes = Axes(round_ticks(0, generations[-1]), count_ticks(max(lines)), log=True)
    shapes = [
        axes.frame("Generation"),
        axes.band("under", generations, [0] * len(lines), lines),
        axes.line("series s0", generations, lines),
        dot("tip s0", axes.points(generations[-1:], lines[-1:])[0], 4),
    ]
    chances = [percent(chance) for chance in history["loss_chance"]]
    caption = (
        f"The champion had {counted(lines[0], 'losing line')} at generation {generations[0]}, "
        f"and has {lines[-1] or 'none'} at generation {generations[-1]}. "
        f"It loses {chances[-1]} of its games to a random mover."
    )
    headings = ("Generation", "Losing lines", "Losses to random", "Rating")
    columns = (generations, lines, chances, history["rating"])
    return Figure(shapes, HEIGHT, caption, lambda: [headings] + list(zip(*columns)))


def fitness_chart(history: "Message") -> Figure:
    generations = history["generation"]
    best, mean = history["best_fitness"], history["mean_fitness"]
    axes = Axes(round_ticks(0, generations[-1]), round_ticks(min(mean), max(best), 0.01))
    shapes = [
        axes.frame("Generation"),
        axes.line("series s1", generations, mean),
        axes.line("series s0", generations, best),
    ]
    caption = (
        f"The best network scores {best[-1]:.2f} and the average one {mean[-1]:.2f}. "
        f"At generation {generations[0]} they scored {best[0]:.2f} and {mean[0]:.2f}."
    )

    def table() -> "Rows":
        rows = [(n, f"{top:.3f}", f"{usual:.3f}") for n, top, usual in zip(generations, best, mean)]
        return [("Generation", "Best", "Average")] + rows

    return Figure(shapes, HEIGHT, caption, table, (("series s0", "Best"), ("series s1", "Average")))


def species_chart(history: "Message") -> Figure:
    generations, species = history["generation"], history["species"]
    population = sum(band["sizes"][-1] for band in species)
    across = [0] + generations  # the first census is drawn from the axis, so that it has a width
    axes = Axes(round_ticks(0, generations[-1]), round_ticks(0, population))
    shapes, heights = [], [0] * len(across)
    by_size = sorted((-sum(band["sizes"]), band["name"]) for band in species)
    colours = {name: rank % _BAND_COLOURS for rank, (_, name) in enumerate(by_size)}
    for band in species:
        # Each band reaches down to the axis, and the earlier ones are painted over it.
        heights = [below + size for below, size in zip(heights, band["sizes"][:1] + band["sizes"])]
        outline = axes.points(across + [across[-1], 0], heights + [0, 0])
        style = f"b{colours[band['name']]}" if band["name"] else "rest"
        shapes.append(path("band " + style, through(outline) + "z"))
    counts = history["species_count"]
    caption = (
        f"The {population} networks now form {counts[-1]} species. "
        f"There have been from {min(counts)} to {max(counts)} at a time."
    )

    def table() -> "Rows":
        def sizes(at: int) -> str:
            living = [(band["name"], band["sizes"][at]) for band in species if band["sizes"][at]]
            return ", ".join(f"{name or 'others'}: {size}" for name, size in living)

        rows = [(n, counts[at], sizes(at)) for at, n in enumerate(generations)]
        return [("Generation", "Species", "Members of each, by its number")] + rows

    return Figure([axes.frame("Generation")] + shapes[::-1], HEIGHT, caption, table)


def comparison_chart(histories: "dict[str, Message]", by: str) -> Figure:
    """Losing lines in each run, `by` "generation" or "seconds"."""
    runs = [(TITLES[name], histories[name]) for name in ALGORITHMS if name in histories]
    styles = [f"s{index}" for index, name in enumerate(ALGORITHMS) if name in histories]
    axes = Axes(
        round_ticks(0, max(run[by][-1] for _, run in runs)),
        count_ticks(max(run["losing_lines"][0] for _, run in runs)),
        log=True,
    )
    shapes = [axes.frame("Generation" if by == "generation" else "Seconds of training")]
    for style, (_, run) in zip(styles, runs):
        shapes.append(axes.line("series " + style, run[by], run["losing_lines"]))
        shapes.append(
            dot("tip " + style, axes.points(run[by][-1:], run["losing_lines"][-1:])[0], 4)
        )
    caption = " ".join(
        f"{title} has {counted(run['losing_lines'][-1], 'losing line')} after "
        + f"{counted(run['generation'][-1], 'generation')} and {duration(run['seconds'][-1])}."
        for title, run in runs
    )

    def table() -> "Rows":
        return [("Algorithm", "Generation", "Training time", "Losing lines")] + [
            (title, generation, duration(seconds), lines)
            for title, run in runs
            for generation, seconds, lines in zip(
                run["generation"], run["seconds"], run["losing_lines"]
            )
        ]

    legend = [("series " + style, run[0]) for style, run in zip(styles, runs)]
    return Figure(shapes, HEIGHT, caption, table, legend)


def rating_chart(matches: "list[RatedMatch]") -> Figure:
    games = list(range(1, len(matches) + 1))
    yours, theirs = [m.rating for m in matches], [m.opponent_rating for m in matches]
    lows = [m.rating - 2 * m.deviation for m in matches]
    highs = [m.rating + 2 * m.deviation for m in matches]
    axes = Axes(round_ticks(1, games[-1]), round_ticks(min(lows + theirs), max(highs + theirs)))
    shapes = [
        axes.frame("Your latest games"),
        axes.band("under", games, lows, highs),
        axes.line("series s1", games, theirs),
        axes.line("series s0", games, yours),
        dot("tip s1", axes.points(games[-1:], theirs[-1:])[0], 4),
        dot("tip s0", axes.points(games[-1:], yours[-1:])[0], 4),
    ]
    outcomes = [m.outcome for m in matches]
    won, drawn = outcomes.count("won"), outcomes.count("drawn")
    caption = (
        f"You are rated {yours[-1]} {margin(matches[-1].deviation)}. Of your last "
        f"{counted(games[-1], 'rated game')} you won {won}, drew {drawn} "
        f"and lost {games[-1] - won - drawn}."
    )

    def table() -> "Rows":
        return [("Result", "Opponent", "Its rating", "Yours after")] + [
            (
                _OUTCOMES[m.outcome],
                TITLES.get(m.source, "Imported") + f", generation {m.generation}",
                m.opponent_rating,
                m.rating,
            )
            for m in matches[::-1]
        ]

    legend = (("series s0", "You"), ("under key", "Uncertainty"), ("series s1", "Your opponent"))
    return Figure(shapes, HEIGHT, caption, table, legend)
