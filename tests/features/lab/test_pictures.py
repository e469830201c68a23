import csv
import re
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.features.lab.panels import ChartName, FigureName
from engine.features.lab.pictures import charts, network
from engine.features.lab.pictures.axes import LEFT, TOP, Axes, round_ticks
from engine.features.lab.pictures.figure import CELL_NAMES, table_markup
from engine.features.lab.pictures.substrate import graph_figure
from engine.players import ALGORITHMS
from engine.players.audited import AuditedChampion, untrained
from engine.players.records import read_audited
from tests.support.markup import MARKUP
from tests.support.training import Browser, perform

FIXTURES = Path(__file__).parents[2] / "fixtures"
PROVEN = (FIXTURES / "unbeatable-champion.json").read_bytes()
EVERY_RUN = {"lines", "fitness", "species", "comparison", "rating", "network", "losses"}
OWN_FIGURES = {
    "neat": set(),
    "hyperneat": {"substrate", "pattern"},
    "es-hyperneat": {"substrate", "pattern", "quadtree"},
    "des-hyperneat": {"substrate", "pattern", "quadtree", "graph"},
}


def figures_of(tab):
    tab.visit("lab").press("lab.choose", "compare-by", "seconds")
    for view in ("progress", "network", "algorithms", "rating"):
        tab.press("lab.choose", "lab-view", view).browser.run()
    return {name: figure for name, figure in tab["figures"].items() if figure}


def test_before_any_training_only_the_network_is_drawn():
    assert set(figures_of(Browser().open("des-hyperneat"))) == {"network"}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("generations", [1, 3])
def test_every_figure_is_sound_svg_with_a_caption_and_a_table(algorithm, generations):
    tab = Browser(generations_per_game=generations, population=30).open(algorithm)
    tab.win()
    tab.browser.run()
    figures = figures_of(tab)
    assert set(figures) == EVERY_RUN | OWN_FIGURES[algorithm]
    for figure in figures.values():
        assert len(ElementTree.fromstring(figure.svg)) > 1
        assert not re.search(r"\b(nan|inf|None)\b", figure.svg + figure.caption)
        rows = figure.table()
        assert {len(row) for row in rows} == {len(rows[0])}
        ElementTree.fromstring(f"<table>{table_markup(rows)}</table>")
    latest = tab.training.latest
    assert f" {latest.losing_lines} losing lines" in figures["lines"].caption
    assert figures["lines"].table()[-1][:2] == (tab.trainer.generation, latest.losing_lines)
    assert sum(row[-1] for row in figures["losses"].table()[1:]) == latest.losing_lines
    assert figures["rating"].table()[1][0] == "Won"


def test_the_comparison_has_a_line_for_each_saved_run():
    browser = Browser()
    for algorithm in ("neat", "hyperneat"):
        browser.open(algorithm).win()
        browser.run()
    figure = figures_of(browser.open("des-hyperneat"))["comparison"]
    assert re.findall(r'"series (s\d)"', figure.svg) == ["s0", "s1"]
    assert {row[0] for row in figure.table()[1:]} == {"NEAT", "HyperNEAT"}


def history_of(lines):
    count = len(lines)
    flat = {"best_fitness": 0.5, "mean_fitness": 0.4, "loss_chance": 0.1, "rating": 1500}
    return {name: [value] * count for name, value in (flat | {"species_count": 1}).items()} | {
        "generation": list(range(1, count + 1)),
        "losing_lines": lines,
        "species": [{"name": 1, "sizes": [10] * count}],
    }


@pytest.mark.parametrize(
    ("lines", "caption"),
    [
        ([1], "It began with 622 losing lines, and now has 1 losing line. It loses 10%"),
        ([7, 0], "It began with 622 losing lines, and now has no losing lines."),
    ],
)
def test_captions_make_sense_for_a_flat_or_one_point_history(lines, caption):
    history = history_of(lines)
    assert charts.losing_lines_chart(history, untrained("neat")).caption.startswith(caption)
    assert charts.fitness_chart(history).caption.endswith("0.50 and the average one 0.40.")
    assert charts.species_chart(history).caption == "The 10 networks form a single species."


def test_a_run_exports_its_history_and_charts():
    tab = Browser().open().hold().look_at("progress")
    tab.press("lab.svg", "fitness").press("lab.csv").browser.run()
    chart, table = tab.asked("Download")
    assert (chart.name, chart.kind, table.name) == ("fitness.svg", "image/svg+xml", "neat.csv")
    texts = list(ElementTree.fromstring(chart.text).itertext())
    assert {"Fitness", "Fittest", "Generation", tab["figures"]["fitness"].caption} <= set(texts)
    rows = list(csv.DictReader(table.text.splitlines()))
    assert [row["generation"] for row in rows] == ["1", "2"]
    assert int(rows[-1]["losing_lines"]) == tab.training.latest.losing_lines


def test_a_champion_of_version_1_gets_its_picture_of_losing_lines():
    tab = Browser().open()
    tab.training.choose(read_audited((FIXTURES / "evolving-champion-v1.json").read_text()))
    rows = tab.look_at("progress")["figures"]["losses"].table()[1:]
    assert sum(row[-1] for row in rows) == tab.training.upcoming.losing_lines


def lit(tab):
    """The squares that have a piece, on the boards of inputs and of moves."""
    svg = tab["figures"]["network"].svg
    places = re.findall(r'"piece o" cx="([\d.]+)" cy="([\d.]+)"', svg)
    places += [
        (float(x) + 4.5, float(y) + 4.5) for x, y in re.findall(r'x" d="M(\S+) (\S+?)l', svg)
    ]
    squares = {network._on_board(b, c): CELL_NAMES[c] for b in network._BOARDS for c in range(9)}
    return [squares[float(x), float(y)] for x, y in places]


def test_the_network_has_links_into_every_output_and_is_lit_for_the_game():
    tab = Browser().open()
    tab.training.choose(AuditedChampion(perform("audit", {"file": PROVEN})))
    first, reply = tab.move(5).moves.split()
    rows = tab.look_at("network")["figures"]["network"].table()[1:]
    assert len({row[1] for row in rows if row[1].startswith("Move")}) == 9
    assert sorted(lit(tab)) == sorted([first, reply])
    assert tab["probe"]["choice"] == f"As O it takes {reply}."


def test_another_position_can_be_set_up_but_not_that_of_a_game_that_counts():
    tab = Browser().open().move(5)
    reply = tab.match.moves[-1]
    assert (
        "would be a hint" in tab.look_at("network").press("lab.probe", str(reply)).answer().notice
    )
    assert "taken" in tab.press("lab.probe", "5").notice
    tab.press("lab.probe", "clear").press("lab.probe", "4").browser.run()
    assert [square["cell"] for square in tab["probe"]["squares"] if square["mark"]] == [4]
    assert "b2" in lit(tab) and len(tab.app.home.match.moves) == 2


def test_the_graph_names_each_substrate_with_its_depth():
    def sheet(kind, column, depth=None):
        return {"kind": kind, "column": column, "depth": depth, "neurons": []}

    sheets = [sheet("own", 0), sheet("other", 0), sheet("hidden", 1, 2), sheet("output", 2)]
    graph = [{"from": 0, "to": 2, "links": 5}, {"from": 1, "to": 3, "links": 0}]
    figure = graph_figure({"sheets": sheets, "graph": graph})
    assert figure.table()[1] == ("Its own (no neurons)", "Hidden (no neurons, depth 2)", 5)
    assert figure.svg.count("edge unused") == 1


@given(st.integers(-3000, 3000), st.integers(0, 10**6))
def test_ticks_enclose_their_range_and_its_points_stay_in_the_frame(low, span):
    ticks = round_ticks(low, low + span)
    assert 2 <= len(ticks) <= 7
    axes = Axes(ticks, ticks)
    for x, y in axes.points([low, low + span], [low, low + span]):
        assert LEFT - 0.01 <= x <= axes.right + 0.01
        assert TOP - 0.01 <= y <= axes.bottom + 0.01


def test_text_is_never_markup():
    assert "<b>" not in table_markup([["<b>"], ["<b>"]])


def test_each_figure_has_a_frame_in_the_markup_and_each_chart_can_be_saved():
    assert set(re.findall(r'<figure id="figure-(\w+)"', MARKUP)) == set(get_args(FigureName))
    assert set(re.findall(r'id="figure-(\w+)" data-chart', MARKUP)) == set(get_args(ChartName))
