"""Charts of a run's history, of the four runs together, and of the player's rating."""

from engine.features.lab.pictures.axes import HEIGHT, Axes, count_ticks, round_ticks
from engine.features.lab.pictures.figure import Figure, dot, path, through
from engine.features.lab.words import duration, percent
from engine.features.training import lines_count, margin
from engine.players import ALGORITHM_TITLES, ALGORITHMS
from engine.text import N_, _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Rows
    from engine.features.training.rating import RatedMatch
    from engine.messages import History

_BAND_COLOURS = 6
_OUTCOMES = {"won": N_("Won"), "drawn": N_("Drew"), "lost": N_("Lost"), "left": N_("Gave up")}


def losing_lines_chart(history: "History") -> Figure:
    generations, lines = history["generation"], history["losing_lines"]
    axes = Axes(round_ticks(0, generations[-1]), count_ticks(max(lines)), log=True)
    shapes = [
        axes.frame(_("Generation")),
        axes.band("under", generations, [0] * len(lines), lines),
        axes.line("series s0", generations, lines),
        dot("tip s0", axes.points(generations[-1:], lines[-1:])[0], 4),
    ]
    chances = [percent(chance) for chance in history["loss_chance"]]
    caption = _(
        "The champion had {before} at generation {first}, and has {now} at generation {last}. "
        "It loses {share} of its games to a random mover.",
        before=lines_count(lines[0]),
        first=generations[0],
        now=lines[-1] or _("none"),
        last=generations[-1],
        share=chances[-1],
    )
    headings = (_("Generation"), _("Losing lines"), _("Losses to random"), _("Rating"))
    columns = (generations, lines, chances, history["rating"])
    return Figure(shapes, HEIGHT, caption, lambda: [headings] + list(zip(*columns)))


def fitness_chart(history: "History") -> Figure:
    generations = history["generation"]
    best, mean = history["best_fitness"], history["mean_fitness"]
    axes = Axes(round_ticks(0, generations[-1]), round_ticks(min(mean), max(best), 0.01))
    shapes = [
        axes.frame(_("Generation")),
        axes.line("series s1", generations, mean),
        axes.line("series s0", generations, best),
    ]
    first, now = ({"best": best[at], "mean": mean[at], "n": generations[at]} for at in (0, -1))
    caption = paragraph(
        _("The best network scores {best:.2f} and the average one {mean:.2f}.", **now),
        _("At generation {n} they scored {best:.2f} and {mean:.2f}.", **first),
    )

    def table() -> "Rows":
        rows = [(n, f"{top:.3f}", f"{usual:.3f}") for n, top, usual in zip(generations, best, mean)]
        return [(_("Generation"), _("Best"), _("Average"))] + rows

    legend = (("series s0", _("Best")), ("series s1", _("Average")))
    return Figure(shapes, HEIGHT, caption, table, legend)


def species_chart(history: "History") -> Figure:
    generations, species = history["generation"], history["species"]
    population = sum(band["sizes"][-1] for band in species)
    across = [0] + generations  # the first census is drawn from the axis, so that it has a width
    axes = Axes(round_ticks(0, generations[-1]), round_ticks(0, population))
    shapes, heights = [], [0] * len(across)
    by_size = sorted((-sum(band["sizes"]), band["name"]) for band in species)
    colours = {name: rank % _BAND_COLOURS for rank, (_size, name) in enumerate(by_size)}
    for band in species:
        # Each band reaches down to the axis, and the earlier ones are painted over it.
        heights = [below + size for below, size in zip(heights, band["sizes"][:1] + band["sizes"])]
        outline = axes.points(across + [across[-1], 0], heights + [0, 0])
        style = f"b{colours[band['name']]}" if band["name"] else "rest"
        shapes.append(path("band " + style, through(outline) + "z"))
    counts = history["species_count"]
    caption = paragraph(
        _("The {networks} networks now form {n} species.", networks=population, n=counts[-1]),
        _("There have been from {low} to {high} at a time.", low=min(counts), high=max(counts)),
    )

    def table() -> "Rows":
        def sizes(at: int) -> str:
            living = [(band["name"], band["sizes"][at]) for band in species if band["sizes"][at]]
            return ", ".join(f"{name or _('others')}: {size}" for name, size in living)

        rows = [(n, counts[at], sizes(at)) for at, n in enumerate(generations)]
        return [(_("Generation"), _("Species"), _("Members of each, by its number"))] + rows

    return Figure([axes.frame(_("Generation"))] + shapes[::-1], HEIGHT, caption, table)


def comparison_chart(histories: "dict[str, History]", by_time: bool) -> Figure:
    """Losing lines in each run, by generation or by seconds of training."""
    runs = [
        (f"s{index}", ALGORITHM_TITLES[name], histories[name])
        for index, name in enumerate(ALGORITHMS)
        if name in histories
    ]
    xs = [run["seconds"] if by_time else run["generation"] for _style, _title, run in runs]
    most = max(run["losing_lines"][0] for run in histories.values())
    axes = Axes(round_ticks(0, max(x[-1] for x in xs)), count_ticks(most), log=True)
    shapes, captions = [axes.frame(_("Seconds of training") if by_time else _("Generation"))], []
    for x, (style, title, run) in zip(xs, runs):
        shapes.append(axes.line("series " + style, x, run["losing_lines"]))
        shapes.append(dot("tip " + style, axes.points(x[-1:], run["losing_lines"][-1:])[0], 4))
        caption = ngettext(
            "{algorithm} has {lines} after {count} generation and {time}.",
            "{algorithm} has {lines} after {count} generations and {time}.",
            run["generation"][-1],
            algorithm=title,
            lines=lines_count(run["losing_lines"][-1]),
            time=duration(run["seconds"][-1]),
        )
        captions.append(caption)

    def table() -> "Rows":
        return [(_("Algorithm"), _("Generation"), _("Training time"), _("Losing lines"))] + [
            (title, n, duration(seconds), lines)
            for _style, title, run in runs
            for n, seconds, lines in zip(run["generation"], run["seconds"], run["losing_lines"])
        ]

    legend = [("series " + style, title) for style, title, _run in runs]
    return Figure(shapes, HEIGHT, paragraph(*captions), table, legend)


def rating_chart(matches: "list[RatedMatch]") -> Figure:
    games = list(range(1, len(matches) + 1))
    yours, theirs = [m.rating for m in matches], [m.opponent_rating for m in matches]
    lows = [m.rating - 2 * m.deviation for m in matches]
    highs = [m.rating + 2 * m.deviation for m in matches]
    axes = Axes(round_ticks(1, games[-1]), round_ticks(min(lows + theirs), max(highs + theirs)))
    shapes = [
        axes.frame(_("Your latest games")),
        axes.band("under", games, lows, highs),
        axes.line("series s1", games, theirs),
        axes.line("series s0", games, yours),
        dot("tip s1", axes.points(games[-1:], theirs[-1:])[0], 4),
        dot("tip s0", axes.points(games[-1:], yours[-1:])[0], 4),
    ]
    outcomes = [m.outcome for m in matches]
    won, drawn = outcomes.count("won"), outcomes.count("drawn")
    caption = _(
        "You are rated {rating}. Of your last {games} you won {won}, drew {drawn} and lost {lost}.",
        rating=f"{yours[-1]} {margin(matches[-1].deviation)}",
        games=ngettext("{count} rated game", "{count} rated games", len(matches)),
        won=won,
        drawn=drawn,
        lost=len(matches) - won - drawn,
    )

    def row(match: "RatedMatch") -> "tuple[object, ...]":
        source = ALGORITHM_TITLES.get(match.source) or _("Imported")
        opponent = _("{source}, generation {n}", source=source, n=match.generation)
        return _(_OUTCOMES[match.outcome]), opponent, match.opponent_rating, match.rating

    def table() -> "Rows":
        headings = (_("Result"), _("Opponent"), _("Its rating"), _("Yours after"))
        return [headings] + [row(match) for match in matches[::-1]]

    names = (_("You"), _("Uncertainty"), _("Your opponent"))
    return Figure(
        shapes, HEIGHT, caption, table, zip(("series s0", "under key", "series s1"), names)
    )
