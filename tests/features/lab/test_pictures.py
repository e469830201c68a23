import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.features.lab.pictures.axes import BOTTOM, LEFT, RIGHT, TOP, Axes, round_ticks
from engine.features.lab.pictures.figure import table_markup
from engine.features.lab.pictures.substrate import graph_figure
from engine.players import ALGORITHMS
from tests.support.training import Browser

EVERY_RUN = {"lines", "fitness", "species", "comparison", "rating", "network", "outputs"}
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
    assert set(figures_of(Browser().open("des-hyperneat"))) == {"network", "outputs"}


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
    assert f"has {latest.losing_lines} at generation {generations}" in figures["lines"].caption
    assert figures["lines"].table()[-1][:2] == (generations, latest.losing_lines)
    assert figures["rating"].table()[1][0] == "Won"


def test_the_comparison_has_a_line_for_each_saved_run():
    browser = Browser()
    for algorithm in ("neat", "hyperneat"):
        browser.open(algorithm).win()
        browser.run()
    figure = figures_of(browser.open("des-hyperneat"))["comparison"]
    assert re.findall(r'"series (s\d)"', figure.svg) == ["s0", "s1"]
    assert {row[0] for row in figure.table()[1:]} == {"NEAT", "HyperNEAT"}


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
    for x, y in Axes(ticks, ticks).points([low, low + span], [low, low + span]):
        assert LEFT - 0.01 <= x <= RIGHT + 0.01
        assert TOP - 0.01 <= y <= BOTTOM + 0.01


def test_text_is_never_markup():
    assert "<b>" not in table_markup([["<b>"], ["<b>"]])
