"""Charts of a run's history, and of the player's rating."""

from engine.features.lab.pictures.axes import HEIGHT, Axes, count_ticks, round_ticks
from engine.features.lab.pictures.figure import Figure, dot, path, through
from engine.features.lab.words import percent
from engine.features.training import lines_count, margin
from engine.players import ALGORITHM_TITLES
from engine.text import N_, _, listed, ngettext, number, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Rows
    from engine.features.training.rating import RatedMatch
    from engine.messages import History
    from engine.players.audited import AuditedChampion

_BAND_COLOURS = 6
_OUTCOMES = {"won": N_("Won"), "drawn": N_("Draw"), "lost": N_("Lost"), "left": N_("Gave up")}


def losing_lines_chart(history: "History", untrained: "AuditedChampion") -> Figure:
    generations = [0] + history["generation"]
    lines = [untrained.losing_lines] + history["losing_lines"]
    axes = Axes(round_ticks(0, generations[-1]), count_ticks(max(lines)), log=True)
    shapes = [
        axes.frame(_("Generation")),
        axes.band("under", generations, [0] * len(lines), lines),
        axes.line("series s0", generations, lines),
        dot("tip s0", axes.points(generations[-1:], lines[-1:])[0], 4),
    ]
    first_chance = sum(untrained.loss_chance_as.values()) / 2
    chances = [percent(chance) for chance in [first_chance] + history["loss_chance"]]
    before, now = lines_count(lines[0]), lines_count(lines[-1])
    caption = _("It began with {before}, and now has {now}.", before=before, now=now)
    if lines[-1]:
        losses = _("It loses {share} of its games to a random mover.", share=chances[-1])
        caption = paragraph(caption, losses)
    headings = (_("Generation"), _("Losing lines"), _("Losses to random"), _("Rating"))
    columns = (generations, lines, chances, [untrained.rating] + history["rating"])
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
    now, first = [{"best": number(best[at], 2), "mean": number(mean[at], 2)} for at in (-1, 0)]
    caption = _("The best network scores {best} and the average one {mean}.", **now)
    if first != now:
        before = _("At generation {n} they scored {best} and {mean}.", n=generations[0], **first)
        caption = paragraph(caption, before)

    def table() -> "Rows":
        rows = [
            (n, number(top, 3), number(usual, 3)) for n, top, usual in zip(generations, best, mean)
        ]
        return [(_("Generation"), _("Fittest"), _("Average"))] + rows

    legend = (("series s0", _("Fittest")), ("series s1", _("Average")))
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
    low, high = min(counts), max(counts)
    caption = ngettext(
        "The {networks} networks form a single species.",
        "The {networks} networks form {count} species.",
        counts[-1],
        networks=population,
    )
    if low != high:
        spread = _("There have been from {low} to {high} at a time.", low=low, high=high)
        caption = paragraph(caption, spread)

    def table() -> "Rows":
        def sizes(at: int) -> str:
            living = [(band["name"], band["sizes"][at]) for band in species if band["sizes"][at]]
            others = _("others")
            return listed([f"{name or others}: {size}" for name, size in living])

        rows = [(n, counts[at], sizes(at)) for at, n in enumerate(generations)]
        return [(_("Generation"), _("Species"), _("Members of each, by its number"))] + rows

    return Figure([axes.frame(_("Generation"))] + shapes[::-1], HEIGHT, caption, table)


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
    outcomes, rating = [m.outcome for m in matches], f"{yours[-1]} {margin(matches[-1].deviation)}"
    won, drawn = outcomes.count("won"), outcomes.count("drawn")
    results = ngettext(
        "Of your last {count} rated game you won {won}, drew {drawn} and lost {lost}.",
        "Of your last {count} rated games you won {won}, drew {drawn} and lost {lost}.",
        len(matches),
        won=won,
        drawn=drawn,
        lost=len(matches) - won - drawn,
    )
    caption = paragraph(
        _("You are rated {rating}.", rating=rating),
        results if len(matches) > 1 else _("That rests on a single game."),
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
